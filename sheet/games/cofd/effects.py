"""Effects that change the track: increases, decreases, fixed forms and shields."""

from msgspec import field

from sheet.engine.action import Action
from sheet.engine.actions.time import Timed
from sheet.engine.play import Play
from sheet.engine.refusal import Refusal
from sheet.engine.values import Count, Name
from sheet.engine.words import counted, same_name
from sheet.games.cofd.character import Effect, EffectKind, Person
from sheet.games.cofd.resizing import end_effects, refit
from sheet.games.cofd.track import BoxCount


def describe_effect(effect: Effect) -> str:
    boxes = counted(effect.boxes, "box", "boxes")
    return {
        "increase": f"+{boxes}",
        "decrease": f"−{boxes}",
        "form": f"a form with {boxes}",
        "shield": f"a shield of {boxes}",
    }[effect.kind]


class _StartEffect(Timed[Person], frozen=True, kw_only=True):
    name: Name
    scene: bool = False

    def _start(self, play: Play[Person], kind: EffectKind, boxes: int, self_inflicted: bool = False) -> None:
        effect = Effect(
            key=play.new_key(),
            name=self.name,
            kind=kind,
            boxes=boxes,
            self_inflicted=self_inflicted,
            ends_in=self.length(play) or None,
            for_scene=self.scene,
        )
        play.update(effects=(*play.character.effects, effect))
        refit(play)
        play.tell(f"{self.name}: {describe_effect(effect)}")
        if kind in ("decrease", "form") and play.character.saved:
            play.explain(f"{counted(len(play.character.saved), 'point')} cut off, and saved until it ends.")


class Grow(_StartEffect, frozen=True, kw_only=True, tag="grow"):
    boxes: BoxCount

    def run(self, play: Play[Person]) -> None:
        self._start(play, "increase", self.boxes)


class Shrink(_StartEffect, frozen=True, kw_only=True, tag="shrink"):
    boxes: BoxCount | None = None
    to: BoxCount | None = None
    self_inflicted: bool = field(default=False, name="self")

    def run(self, play: Play[Person]) -> None:
        if self.boxes and not self.to:
            self._start(play, "decrease", self.boxes, self.self_inflicted)
        elif self.to and not self.boxes:
            self._start(play, "form", self.to, self.self_inflicted)
        else:
            raise Refusal("Give either boxes= (how many are lost) or to= (how many are left).")


class Shield(_StartEffect, frozen=True, kw_only=True, tag="shield"):
    boxes: BoxCount

    def run(self, play: Play[Person]) -> None:
        self._start(play, "shield", self.boxes)


class EndEffect(Action[Person], frozen=True, tag="end-effect"):
    name: Name
    key: Count | None = None

    def run(self, play: Play[Person]) -> None:
        for effect in play.character.effects:
            if same_name(effect.name, self.name) and self.key in (None, effect.key):
                end_effects(play, [effect])
                return
        raise Refusal(f"No effect called “{self.name}” is on {play.character.name}.")
