#!/bin/sh
# Adds this folder's Paravent to the user's applications menu, and lets it open .paravent files.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
mkdir -p "$data/applications" "$data/icons/hicolor/512x512/apps" "$data/mime/packages"
cp "$here/paravent.png" "$data/icons/hicolor/512x512/apps/"
cp "$here/paravent-mime.xml" "$data/mime/packages/paravent.xml"
# A desktop entry unescapes its command twice.
program=$(printf '%s' "$here/paravent" | sed -e 's/["`$\\]/\\&/g' -e 's/\\/\\\\/g' -e 's/%/%%/g')
{ grep -v '^Exec=' "$here/paravent.desktop"; printf 'Exec="%s" %%f\n' "$program"; } >"$data/applications/paravent.desktop"
update-mime-database "$data/mime" 2>/dev/null || true
update-desktop-database "$data/applications" 2>/dev/null || true
echo "$data/applications/paravent.desktop"
