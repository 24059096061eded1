#!/usr/bin/env bash
# Installs voicecmd in a new environment, from a wheel built here or from the pip target given as the argument,
# and runs the demo, the shipped vocabularies and the window from outside the checkout.
set -euo pipefail
project=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
python3 -m venv env
export PATH="$work/env/bin:$PATH" VOICECMD_HOME="$work/home" PIP_DISABLE_PIP_VERSION_CHECK=1

if [ $# = 0 ]; then
    mkdir source
    cp -rL "$project"/{pyproject.toml,README.md,LICENSE,voicecmd,assets,vocabularies} source
    pip wheel --quiet --no-deps ./source
    rm -r source
fi
pip install --quiet --no-compile "${1:-$(echo voicecmd-*.whl)}"

voicecmd demo >/dev/null
names=$(voicecmd vocabulary list | cut -d' ' -f1)
[ "$(echo "$names" | wc -l)" = "$(ls "$project"/vocabularies/*.toml | wc -l)" ]
for name in $names; do
    voicecmd vocabulary check --vocabulary "$name" >/dev/null
done

QT_QPA_PLATFORM=offscreen PULSE_SERVER=unix:/nonexistent voicecmd &
for _ in $(seq 300); do
    [ -e home/settings.json ] && break
    sleep 0.1
done
kill $!
wait $!
grep -q '"geometry": "[0-9a-f]' home/settings.json
[ ! -e home/errors.log ]
echo "The installed package works."
