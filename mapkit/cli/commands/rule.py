"""`mapkit rule`."""

import click

from mapkit.cli.show import result, result_table


@click.command("rule")
@click.argument("name", required=False)
def command(name: str | None) -> None:
    """Explain a lint rule, or list them all."""
    from mapkit.lint.manual import rule_page
    from mapkit.lint.registry import all_rules, rule_named

    if name is None:
        rows = ((rule.name, rule.severity, rule.summary) for rule in all_rules().values())
        result_table(("Rule", "Level", "Finds"), rows)
    else:
        rule = rule_named(name)
        result(f"# {rule.name}\n\n{rule_page(rule)}")
