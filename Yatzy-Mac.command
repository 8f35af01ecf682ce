#!/bin/sh
# Double-click this on a Mac. It finds a Python that is new enough, and leaves the rest to launch.py.
cd "$(dirname "$0")" || exit

# Terminal may be set to close its window, and the message with it.
stay_open() {
    printf '\n[Enter] '
    read -r _
    exit "$1"
}

# Terminal leaves LANG out when the language and the region do not go together.
LANG=${LANG:-$(defaults read -g AppleLocale 2>/dev/null)}
export LANG

# Python's own installer and Homebrew do not always get onto the path.
for name in python3 python3.14 python3.13 python3.12 python3.11 \
    /Library/Frameworks/Python.framework/Versions/3.*/bin/python3 /opt/homebrew/bin/python3; do
    python=$(command -v "$name") || continue
    # Apple's own is too old, and running it may start a download of the developer tools.
    [ "$python" = /usr/bin/python3 ] && [ "$(uname)" = Darwin ] && continue
    "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || continue
    "$python" launch.py "$@" || stay_open $?
    exit
done

language=${LANG%%[_.-]*}
case $language in nn | no) language=nb ;; esac
words=src/yatzy/i18n/words
cat "$words/$language/no-python.txt" 2>/dev/null || cat "$words/en/no-python.txt"
stay_open 1
