# shellcheck shell=sh disable=SC2046  # the output of describe is split on purpose
# Runs on the managed host, with sh, id, uname, stat and the like alone.
#   run  PARENT AMD64 ARM64 MODULE   exec the cached executable, which reads its arguments from stdin
#   fill PARENT AMD64 ARM64 N        store stdin as the executable, in the Nth place for a cache
# AMD64 and ARM64 are "<sha256>-<size>". Our own answers are one line that starts with "etcdops-launcher".
say() { printf '\netcdops-launcher %s\n' "$*"; [ -t 0 ] || cat >/dev/null; exit 0; }
action=$1 parent=$2 last=$5 platform=$(uname -sm)
# Each process that is started shows in a warm task's time, so the user's ID is read without one.
{ while read -r key _ uid _ && [ "$key" != Uid: ]; do :; done </proc/self/status; } 2>/dev/null || uid=$(id -u)
case $platform in
  "Linux x86_64") arch=amd64 name=$3 ;;
  "Linux aarch64" | "Linux arm64") arch=arm64 name=$4 ;;
  *) say unsupported "$platform" ;;
esac
if [ -n "$parent" ]; then set -- "$parent"; else set -- "${HOME:-/nonexistent}" /var/tmp /tmp "/run/user/$uid" /dev/shm; fi
# Each takes "<owner> <mode> <size> <time>" as arguments. Nobody else may write in the cache, or swap it for another folder.
describe() { stat -c '%u %A %s %Y' "$@" 2>/dev/null; }
is_safe_parent() { case "$1 $2" in "$uid "d????-??-? | "0 "d????-??-? | "0 "d????????t) ;; *) false ;; esac; }
is_mine() { case "$1 $2" in "$uid drwx--"[-S]---) ;; *) false ;; esac; }
# A verified file gets this time, so any later write shows without hashing it again.
stamp=1000000000
is_whole() { [ "$1 $2 $3 $4" = "$uid -r-x------ ${name#*-} $stamp" ]; }
is_trusted() { is_safe_parent "$@" && is_mine "$5" "$6" && is_whole "$9" "${10}" "${11}" "${12}"; }
if [ "$action" = run ]; then
  # No garbage collection while it starts up. The executable turns that on again.
  export GOGC=off
  for parent; do
    file=$parent/.etcdops-$uid/$name
    if [ -x "$file" ] && is_trusted $(describe "$parent/." "${file%/*}" "$file"); then exec "$file" "$last" -; fi
  done
  say missing "$arch"
fi
[ "$last" -lt $# ] || say exhausted
shift "$last"
cache=$1/.etcdops-$uid
refuse() { rm -f "$partial"; say refused "$cache: $1"; }
partial=$cache/partial.$$
umask 077
is_safe_parent $(describe "$1/.") || say refused "$1: it is missing, or others may write in it"
problem=$(mkdir "$cache" 2>&1) || [ -e "$cache" ] || say refused "$problem"
is_mine $(describe "$cache") || say refused "$cache: it is not a folder of user $uid with mode 700"
# Old versions go first, to make room; so do the leavings of fills that were killed.
for old in "$cache"/*; do
  case $old in "$cache/$name") ;; "$cache"/partial.*) [ -d "/proc/${old##*.}" ] || rm -f "$old" ;; *) rm -f "$old" ;; esac
done
problem=$({ cat >"$partial" && chmod 500 "$partial" && touch -d "@$stamp" "$partial"; } 2>&1) || refuse "$problem"
is_whole $(describe "$partial") || refuse "the copy is cut short"
if sum=$(sha256sum <"$partial" 2>/dev/null); then [ "${sum%% *}" = "${name%-*}" ] || refuse "the copy is altered"; fi
problem=$("$partial" --version 2>&1) || refuse "programs cannot run there (noexec?): $problem"
sync "$partial" 2>/dev/null
problem=$(mv -f "$partial" "$cache/$name" 2>&1) || refuse "$problem"
say filled
