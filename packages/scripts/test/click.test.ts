import { expect, test } from "vitest";
import { source } from "./analysis-support.js";
import { teaSkill } from "./support.js";

const read = (text) => teaSkill({ "tea.py": text });

test("Click: groups, names, aliases and every kind of parameter", async () => {
  const tea = await read(source`
    import click

    def with_pot(f):
        return click.option("--pot", default="brown", help="Which pot")(f)

    @click.group()
    @click.option("-v", "--verbose", count=True)
    @click.version_option()
    def cli(verbose): pass

    @cli.command()
    @with_pot
    @click.argument("kinds", nargs=-1, required=True, type=click.Choice(["green", "black"]))
    @click.option("--cups", default=2)
    @click.option("--milk/--no-milk", default=True)
    @click.option("--leaf", "leaves", multiple=True)
    @click.option("--at", nargs=2, type=float)
    @click.option("--name", prompt=True)
    def brew_cmd(**given):
        """Brew a pot.

        More that is not shown.
        """

    @cli.group("cups")
    def cup_group(): pass

    @click.command("rm")
    def remove(): pass
    cup_group.add_command(remove)
    cup_group.add_command(remove, name="remove")

    @cli.command(hidden=True)
    def debug(): pass

    if __name__ == "__main__":
        cli()`);
  expect(tea.names).toEqual(["brew", "cups_remove"]);
  expect(tea.tool("brew")).toMatchObject({ origin: "click", summary: "Brew a pot." });
  expect(tea.tool("brew").parameters).toMatchObject({
    properties: {
      pot: { type: "string", default: "brown", description: "Which pot" },
      kinds: { type: "array", items: { enum: ["green", "black"] }, minItems: 1 },
      cups: { type: "integer", default: 2 },
      at: { type: "array", items: { type: "number" }, maxItems: 2 },
    },
    required: ["kinds", "name"],
  });
  const args = {
    verbose: 2,
    kinds: ["green"],
    milk: false,
    leaves: ["a", "b"],
    at: [-1, 2],
    name: "-x",
  };
  expect(tea.plan("brew", { args }).slice(2).join(" ")).toBe(
    "--verbose --verbose brew --no-milk --leaf=a --leaf=b --at -1 2 --name=-x green",
  );
});

test("Typer: nested apps, enums, lists and aliases of annotations", async () => {
  const tea = await read(source`
    from enum import Enum
    from typing import Annotated, List, Optional
    import typer

    class Kind(str, Enum):
        green = "sencha"
        black = "assam"

    Pot = Annotated[Optional[str], typer.Option("--pot", "-p")]
    app = typer.Typer()
    cups = typer.Typer()
    app.add_typer(cups, name="cups")

    @app.command()
    def brew_tea(ctx: typer.Context, leaves: List[str], kind: Kind = Kind.green, pot: Pot = None, hot: bool = True): pass

    @cups.command("wash")
    def clean(count: int = typer.Option(..., help="How many")): pass

    app()`);
  expect(tea.names).toEqual(["cups_wash", "brew-tea"]);
  expect(tea.tool("cups_wash").parameters.required).toEqual(["count"]);
  expect(tea.tool("brew-tea").parameters.properties.kind).toEqual({
    type: "string",
    enum: ["sencha", "assam"],
    default: "sencha",
  });
  const plan = tea.plan("brew-tea", { args: { leaves: ["-a"], pot: "b", hot: false } });
  expect(plan.slice(2)).toEqual(["brew-tea", "--pot=b", "--no-hot", "--", "-a"]);
});

test("typer.run makes one tool", async () => {
  const tea = await read("import typer\ndef main(kind: str, cups=1): pass\ntyper.run(main)\n");
  expect(tea.plan("tea", { args: { kind: "a", cups: 2 } }).slice(2)).toEqual(["--cups=2", "a"]);
});

test("Click: false arrives, or is not offered", async () => {
  const tea = await read(source`
    import click

    @click.command()
    @click.option("--hot", is_flag=True, default=True)
    @click.option("--no-milk", "milk", is_flag=True, default=True)
    @click.option("--lid", type=bool)
    @click.option("--cosy", default=True)
    def main(**given): pass

    main()`);
  const { hot, no_milk } = tea.tool("tea").parameters.properties;
  expect(hot.enum).toEqual([true]);
  expect(no_milk).toEqual({ type: "boolean" });
  expect(tea.plan("tea", { args: { lid: true, cosy: false } }).slice(2)).toEqual([
    "--lid=true",
    "--cosy=false",
  ]);
});
