#compdef hip-conform
# Completion for hip-conform in zsh. Commands, options and ids come from the executable itself.

local tool=${~words[1]} command=run value
local -a help
[[ $words[2] == -* ]] || command=$words[2]

if ((CURRENT == 2)) && [[ $PREFIX != -* ]]; then
  compadd -- $($tool --help | sed -n '/^Subcommands:/,/^$/s/^  \([a-z][a-z-]*\).*/\1/p')
  return
fi

help=(${(f)"$($tool $command --help 2> /dev/null)"})
value=$(print -rl -- $help | awk -v option=$words[CURRENT-1] '$1 == option { print $2 }')
if [[ $PREFIX == -* ]]; then
  compadd -- $(print -rl -- $help | sed -n 's/^  \(-h,\)\{0,1\}\(--[a-z-]*\).*/\2/p')
elif [[ $words[CURRENT-1] == (--filter|--exclude) ]]; then
  compadd -- ${(f)"$($tool list | cut -d' ' -f1 | awk -F/ '!seen[$1]++ { print $1 } { print }')"}
elif [[ $words[CURRENT-1] == (golden|repro|explain) ]]; then
  compadd -- ${(f)"$({ $tool list; [[ $command == golden ]] || $tool list --known-issues; } | cut -d' ' -f1)"}
elif [[ $words[CURRENT-1] == --arch ]]; then
  compadd -- ${(f)"$($tool list --archs)"}
elif [[ $value == *'|'* ]]; then
  compadd -- ${(M)${(s:|:)value}:#[a-z]*} || _files
else
  _files
fi
