# SPDX-License-Identifier: GPL-3.0-or-later
# shellcheck shell=bash
# Bash completion for plateau and plateau-cli. Commands, options and choices are read from --help.

# Offers those of the lines on standard input that start with $1. They may come from a profile, so
# they must not pass through compgen -W, which would expand them.
_plateau_offer() {
  local line
  # The shell replaces only what follows the word's last colon or equals sign.
  local kept=${1%"${1##*[:=]}"}
  while IFS= read -r line; do
    if [[ -n $line && $line == "$1"* ]]; then
      printf -v line %q "${line#"$kept"}"
      COMPREPLY+=("$line")
    fi
  done
}

# _plateau_names PROGRAM metric|track WORD...: their names in the first profile among the words.
_plateau_names() {
  local program=$1 kind=$2 word
  for word in "${@:3}"; do
    word=${word/#\~\//$HOME/}
    # Not a pipe, which would be used up, and not for so long that the shell seems to hang.
    if [[ $word != -* && (-f $word || -d $word) ]]; then
      timeout 2 "$program" info --json "$word" </dev/null 2>/dev/null |
        case $kind in
          metric) sed -n 's/^  {"name": "\([^"\\]*\)".*/\1/p' ;;
          track) sed -n 's/^  {"id": [0-9]*, "name": "\([^"\\]*\)".*/\1/p' ;;
        esac | sort -u
      return
    fi
  done
}

_plateau() {
  local program=${1/#\~\//$HOME/} words all_words current option help argument=
  local -a command=()
  COMPREPLY=()

  # COMP_WORDS is also split at colons. The x keeps an empty last word, and without -r an escaped
  # space stays in its word.
  # shellcheck disable=SC2162
  {
    read -a words <<<"${COMP_LINE:0:COMP_POINT}x"
    read -a all_words <<<"$COMP_LINE"
  }
  current=${words[-1]%x}
  option=${words[-2]}
  if [[ $current == --*=* ]]; then
    option=${current%%=*}
    current=${current#*=}
  fi

  if [[ $program == *-cli ]] && ((${#words[@]} > 2)); then
    command=("${words[1]}")
  fi
  help=$(LC_ALL=C "$program" "${command[@]}" --help 2>/dev/null) || return 0

  if [[ $option =~ ^(-[a-z]|--[a-z-]+)$ ]]; then
    argument=$(sed -nE "s/^  (-., )?$option(, --[a-z-]+)?=([^ ]+).*/\3/p" <<<"$help")
  fi

  case $option:$argument in
    --metric:?* | --track:?*)
      _plateau_offer "$current" < <(_plateau_names "$program" "${option#--}" "${all_words[@]:2}")
      ;;
    --unit:?*) _plateau_offer "$current" < <(printf '%s\n' ns us ms s bytes) ;;
    *:*\|*) _plateau_offer "$current" <<<"${argument//|/$'\n'}" ;;
    *:FILE | *:BEFORE | *:OUT) compopt -o default ;;
    *:DIR) compopt -o dirnames ;;
    *:?*) ;;
    *)
      if [[ $current == -* ]]; then
        _plateau_offer "$current" < <(sed -nE 's/^  (-., )?(--[a-z-]+).*/\2/p' <<<"$help")
      elif [[ $program == *-cli ]] && ((${#command[@]} == 0)); then
        _plateau_offer "$current" < <(sed -nE 's/^  ([a-z]+)  .*/\1/p' <<<"$help")
      else
        compopt -o default
      fi
      ;;
  esac
}

complete -F _plateau plateau plateau-cli
