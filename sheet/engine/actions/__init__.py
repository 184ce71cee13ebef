"""The actions that every game has."""

from typing import Any

from sheet.engine.action import Action
from sheet.engine.actions.conditions import AddCondition, Dismiss, EditCondition, RemoveCondition
from sheet.engine.actions.counters import AddCounter, RemoveCounter, SetCounter
from sheet.engine.actions.notes import Note
from sheet.engine.actions.time import EndScene, EndSession, NextTurn, Wait
from sheet.engine.actions.traits import Override, Refresh, Restore, SetPortrait, SetTraits

SHARED_ACTIONS: tuple[type[Action[Any]], ...] = (
    Note,
    Wait,
    NextTurn,
    EndScene,
    EndSession,
    SetTraits,
    Override,
    Refresh,
    SetPortrait,
    Restore,
    AddCondition,
    EditCondition,
    RemoveCondition,
    Dismiss,
    AddCounter,
    SetCounter,
    RemoveCounter,
)
