"""The form in which house rules are chosen."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from yatzy.engine import HOUSE_RULES, HouseRule, Mode, Rules
from yatzy.engine.house_rules import FORCED_BONUS_AT
from yatzy.i18n import Words
from yatzy.referee import Dispute, disputes


def rules_from_form(fields: Mapping[str, str]) -> Rules:
    """Each house rule has a field of its own name. Those left over from another game are idle."""
    if "base" not in fields:
        return Rules.parse(fields.get("rules", ""))
    base = Rules.parse(fields["base"]).base
    chosen = [
        rule.spell(fields[rule.name].strip())
        for rule in HOUSE_RULES.values()
        if fields.get(rule.name, "").strip() and base in rule.bases
    ]
    return Rules.parse("+".join([base, *chosen]))


@dataclass(frozen=True)
class RulesForm:
    """`mode` is None while the dice have yet to be chosen. `fields` is the form as it was sent."""

    rules: Rules
    words: Words
    mode: Mode | None = None
    fields: Mapping[str, str] = field(default_factory=dict)

    forced_bonus_at = FORCED_BONUS_AT

    @property
    def disputes(self) -> list[Dispute]:
        """Those of the five disputes that arise in this game."""
        classic = disputes(self.rules.base, self.words.language)
        return [dispute for dispute in classic if self._suits(dispute.rule)]

    @property
    def others(self) -> list[HouseRule]:
        """The other house rules that suit this game."""
        return [rule for rule in HOUSE_RULES.values() if not rule.dispute and self._suits(rule)]

    @property
    def carried(self) -> dict[HouseRule, str]:
        """The choices that belong to another game, kept for when that game is chosen again."""
        unsuited = (rule for rule in HOUSE_RULES.values() if not self._suits(rule))
        return {rule: self.fields[rule.name] for rule in unsuited if self.fields.get(rule.name)}

    @property
    def absorbed(self) -> dict[HouseRule, HouseRule]:
        """The rules that are chosen but add nothing, each with the rule that makes it so."""
        return {
            HOUSE_RULES[name]: rule
            for rule in self.rules.house_rules
            for name in rule.absorbs
            if self.fields.get(name) and self._suits(HOUSE_RULES[name])
        }

    def rivals(self, rule: HouseRule) -> str:
        """The fields that must be cleared when this rule is chosen."""
        return " ".join(other.name for other in HOUSE_RULES.values() if rule.contradicts(other))

    def choices(self, rule: HouseRule) -> list[tuple[str, str, str, bool]]:
        """For a switch or a choice of words: each value, its name and meaning, and if chosen."""
        values = ["on"] if rule.values is None else [str(value) for value in rule.values]
        variants = [Rules.parse(f"{self.rules.base}+{rule.spell(value)}") for value in values]
        return [
            (
                value,
                self.words.rule_label(rule, rules),
                self.words.rule_text(rule, rules),
                rules.setting(rule) == self.setting(rule) or rule in self.absorbed,
            )
            for value, rules in zip(values, variants, strict=True)
        ]

    def setting(self, rule: HouseRule) -> object:
        """What the rule is set to, or nothing while it is official."""
        if rule in self.absorbed:
            return self.fields[rule.name]
        return self.rules.setting(rule) if rule in self.rules.house_rules else ""

    def _suits(self, rule: HouseRule) -> bool:
        is_idle = rule.is_per_player or (rule.needs_real_dice and self.mode == "virtual")
        return self.rules.base in rule.bases and not is_idle
