# Runs the phases of a check side by side, and prints each one's output and time.

phase_ids=()
phase_logs=()

# Starts a phase in the background. Arguments: its name, and its command.
start_phase() {
  local log=".build/phases/${1// /-}.log"
  mkdir -p .build/phases
  echo "== $1: started. Its output goes to $log."
  (
    start=$SECONDS
    "${@:2}" && status=0 || status=$?
    echo "== $1: $([ $status = 0 ] && echo passed || echo FAILED) in $((SECONDS - start)) s"
    exit $status
  ) >"$log" 2>&1 &
  phase_ids+=($!)
  phase_logs+=("$log")
}

# Waits for all that were started, and fails if any of them did.
finish_phases() {
  local id status=0
  for id in "${phase_ids[@]}"; do wait "$id" || status=1; done
  cat "${phase_logs[@]}"
  [ ${#phase_logs[@]} = 1 ] || tail -qn 1 "${phase_logs[@]}"
  phase_ids=()
  phase_logs=()
  return $status
}
