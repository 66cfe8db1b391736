# Completion for hip-conform in bash. Commands, options and ids come from the executable itself.

_hip_conform_commands() { "$1" --help | sed -n '/^Subcommands:/,/^$/s/^  \([a-z][a-z-]*\).*/\1/p'; }
_hip_conform_ids() { "$1" list "${@:2}" | cut -d' ' -f1; }

# Prints the candidates for a word: EXECUTABLE COMMAND PREVIOUS WORD. Fails if it is a file's name.
_hip_conform_candidates() {
  local help value
  help=$("$1" "$2" --help 2> /dev/null)
  [[ $3 == --[a-z]* ]] && value=$(awk -v option="$3" '$1 == option && $2 != "Needs:" && !/^  [^ ]*  / { print $2 }' <<< "$help")
  case $3:${value-} in
    --filter:* | --exclude:*) _hip_conform_ids "$1" | awk -F/ '!seen[$1]++ { print $1 } { print }' ;;
    --arch:*) "$1" list --archs ;;
    --expect:*) [[ -n $4 && auto == "$4"* ]] && echo auto || return 1 ;;
    *:*'|'*) tr '|' '\n' <<< "$value" | grep '^[a-z]' ;;
    *:FILE | *:DIR) return 1 ;;
    --*:?*) ;;
    *)
      if [[ $4 == -* ]]; then
        sed -n 's/^  \(-h,\)\{0,1\}\(--[a-z-]*\).*/\2/p' <<< "$help"
      elif [[ $2 == golden || $2 == repro || $2 == explain ]]; then
        _hip_conform_ids "$1"
        [[ $2 == golden ]] || _hip_conform_ids "$1" --known-issues
      else
        return 1
      fi
      ;;
  esac
  return 0
}

_hip_conform() {
  local tool=${1/#\~/$HOME} word=$2 previous=$3 command=run typed words candidates candidate
  # Bash also breaks words at = and :, as in --depth=quick and fp16/__half::to_int.
  typed=${COMP_LINE:0:COMP_POINT}
  typed=${typed##*[[:space:]]}
  if [[ $typed == --*=* ]]; then
    previous=${typed%%=*} word=${typed#*=}
  elif [[ $typed == *:* ]]; then
    read -r -a words <<< "${COMP_LINE:0:COMP_POINT}"
    previous=${words[-2]} word=$typed
  fi
  [[ ${COMP_WORDS[1]} == -* ]] || command=${COMP_WORDS[1]}
  COMPREPLY=()
  if ((COMP_CWORD == 1)) && [[ ${COMP_WORDS[1]} != -* ]]; then
    candidates=$(_hip_conform_commands "$tool")
  else
    candidates=$(_hip_conform_candidates "$tool" "$command" "$previous" "$word") || return 0
  fi
  # Ids such as fp16/__half::operator< need quoting.
  while read -r candidate; do
    [[ -n $candidate && $candidate == "$word"* ]] || continue
    printf -v candidate %q "${candidate#"${word%"$2"}"}"
    COMPREPLY+=("$candidate")
  done <<< "$candidates"
}

complete -o default -F _hip_conform hip-conform
