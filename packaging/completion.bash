# Bash completion for hivesh. The options come from its own usage text.
_hivesh() {
  local word=${COMP_WORDS[COMP_CWORD]} option=${COMP_WORDS[COMP_CWORD - 1]} choices
  # Bash makes a word of the = in --option=value.
  if [[ $word == = ]]; then
    word=
  elif [[ $option == = ]]; then
    option=${COMP_WORDS[COMP_CWORD - 2]}
  fi
  case $option in
  --outputformat) choices='hive table json transform' ;;
  --format) choices='csv tsv lines transform' ;;
  --database) choices=default ;;
  *) [[ $word == -* ]] && choices=$("$1" --help | grep -oE -- '(^| )--?[A-Za-z][a-z-]*') ;;
  esac
  # With no choices, bash completes file names.
  mapfile -t COMPREPLY < <(compgen -W "${choices:-}" -- "$word")
}
complete -o default -F _hivesh hivesh
