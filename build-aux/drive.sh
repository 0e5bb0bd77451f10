# Shared by the scripts that drive an installed window, under with-display.

id=org.granary.Granary

# Leaves a picture of the screen in $SCREENSHOT, if that is set.
fail() {
  echo "FAILED: $*" >&2
  [ -z "${SCREENSHOT:-}" ] || import -window root "$SCREENSHOT"
  exit 1
}

await() {
  for _ in $(seq 600); do "$@" >/dev/null 2>&1 && return; sleep 0.1; done
  fail "waited in vain for: $*"
}

has_window() { xdotool search --onlyvisible --name "$1"; }

# Activates an action of the first window, with a GVariant as its parameter if it has one.
act() {
  gdbus call --session --dest $id --object-path /org/granary/Granary/window/1 \
    --method org.gtk.Actions.Activate "$1" "[${2:+<$2>}]" {} >/dev/null
}
