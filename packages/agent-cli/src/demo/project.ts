export const BUGGY_LINE = "  (( year % 4 == 0 && year % 100 != 0 ))";
export const FIXED_LINE = "  (( year % 4 == 0 && year % 100 != 0 || year % 400 == 0 ))";

/** A project that needs nothing but bash. */
export const PROJECT_FILES: Record<string, string> = {
  "calendar.sh": `# Calendar arithmetic.

is_leap_year() {
  local year=$1
${BUGGY_LINE}
}

days_in_month() {
  local year=$1 month=$2
  case $month in
    2) if is_leap_year "$year"; then echo 29; else echo 28; fi ;;
    4 | 6 | 9 | 11) echo 30 ;;
    *) echo 31 ;;
  esac
}
`,
  "test.sh": `source ./calendar.sh
failures=0

check() {
  local days
  days=$(days_in_month "$1" "$2")
  if [[ $days == "$3" ]]; then
    echo "ok    $1-$2 has $3 days"
  else
    echo "FAIL  $1-$2 has $3 days, got $days"
    failures=$((failures + 1))
  fi
}

check 2023 2 28
check 2024 2 29
check 1900 2 28
check 2000 2 29

echo "$failures failed"
exit "$failures"
`,
};
