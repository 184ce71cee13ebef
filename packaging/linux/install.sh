#!/bin/sh
# Puts Woundsheet in this user's applications menu. With --remove, takes it out. Neither touches any character.
set -eu

here=$(cd "$(dirname "$0")" && pwd -P)
share=${XDG_DATA_HOME:-$HOME/.local/share}
program=$HOME/.local/lib/woundsheet
command=$HOME/.local/bin/woundsheet
entry=$share/applications/woundsheet.desktop
types=$share/mime/packages/woundsheet.xml
icon=$share/icons/hicolor/scalable/apps/woundsheet.svg

if [ "${1:-}" = --remove ]; then
    rm -rf "$program"
    rm -f "$entry" "$types" "$icon"
    if [ -L "$command" ]; then rm "$command"; fi
    outcome="Woundsheet is removed. Your characters are where they were."
else
    for file in "$program" "$command" "$entry" "$types" "$icon"; do mkdir -p "$(dirname "$file")"; done
    # Copied whole before an earlier version goes.
    rm -rf "$program.new"
    mkdir "$program.new"
    (cd "$here" && cp -a woundsheet _internal licences install.sh uninstall.sh woundsheet.* "$program.new")
    rm -rf "$program"
    mv "$program.new" "$program"
    ln -sf "$program/woundsheet" "$command"
    cp "$program/woundsheet.xml" "$types"
    cp "$program/woundsheet.svg" "$icon"
    quoted=$(printf %s "$program/woundsheet" | sed -e 's/\\/\\\\\\\\/g' -e 's/["`$]/\\\\&/g' -e 's/%/%%/g')
    { cat "$program/woundsheet.desktop.in"; printf 'Exec="%s" %%F\n' "$quoted"; } >"$entry"
    outcome="Woundsheet is in your applications menu, and opens .woundsheet files."
fi

# A desktop that lacks these tools keeps no such caches.
update-mime-database "$share/mime" >/dev/null 2>&1 || true
update-desktop-database "$share/applications" >/dev/null 2>&1 || true
echo "$outcome"
[ -t 1 ] || notify-send Woundsheet "$outcome" >/dev/null 2>&1 || true
