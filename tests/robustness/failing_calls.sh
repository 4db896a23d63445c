#!/usr/bin/env bash
# Whichever call of a driver fails, a program gets the right result or a sycl::exception.
# Usage: failing_calls.sh BUILD NAME STEP, to try every STEPth call.
# shellcheck source=tests/tools/common.sh
source "$(dirname "$0")/../tools/common.sh"
"$build/bin/falx-find-device" || exit

job() {
  timeout 30 env FALX_TEST_FAIL="$1" LD_PRELOAD="$build/tests/drivers/libfalx-failing-driver.so" \
    "$build/bin/falx-short-job" >output 2>log || echo "status $?" >output
}

job 0
job 0
equal "$(<output)" right
calls=$(sed -n 's/^calls \([0-9]*\), blocks 2, leaked 0$/\1/p' log)
((calls > 20)) || fail "$(<log)"

refusals=0 faults=0
for ((call = calls; call > 0; call -= $3)); do
  for plan in "$call" "$call+"; do
    job "$plan"
    if [[ $(<output) != right && $(<output) != falx:* || $(<log) != *"leaked 0" ]]; then
      echo "call $plan: $(cat log output)"
      ((++faults))
    fi
    [[ $(<output) == right ]] || ((++refusals))
  done
done
equal "$faults" 0
((refusals > 0)) || fail "no failure was noticed"
echo "$calls calls, $refusals refusals"
