"""The long solves, and the published Maxi mean: `python -m benchmarks.solver_six_dice`."""

from benchmarks.measuring import command, empty_home, print_table, solve_seconds, verdict

# From the documentation of jokkebk/maxiyatzy.
REFERENCE_RULES, REFERENCE_MEAN = "maxi+no-saving+bonus-at=75+bonus=50", 383.305389


def main() -> None:
    with empty_home():
        classic = solve_seconds("classic", 5)
        rows = [("`classic`", "", f"{classic:.3f} s", "", "", "", "")]
        for ruleset in ("six-dice", "maxi+no-saving", REFERENCE_RULES):
            run = command(f"solve --json --rules {ruleset}")
            later = command(f"advise 123466 --rolls-left 2 --json --rules {ruleset}")
            mean, seconds = run.answer["expected"], run.answer["seconds"]
            rows.append(
                (
                    f"`{ruleset}`",
                    f"{mean:.4f}",
                    f"{seconds:.1f} s",
                    f"{seconds / classic:.0f}×",
                    f"{run.megabytes:.0f} MB",
                    f"{later.seconds:.2f} s",
                    target(ruleset, mean, seconds / classic, run.megabytes),
                )
            )
    heading = ("", "mean", "solve", "of `classic`", "peak memory", "later `yatzy advise`", "target")
    print_table(heading, rows)


def target(ruleset: str, mean: float, ratio: float, megabytes: float) -> str:
    if ruleset == REFERENCE_RULES:
        return verdict(f"{REFERENCE_MEAN} ± 0.005", abs(mean - REFERENCE_MEAN) <= 0.005)
    if ruleset == "six-dice":
        return verdict("40×", ratio <= 40)
    return verdict("80× and 350 MB", ratio <= 80 and megabytes <= 350)


if __name__ == "__main__":
    main()
