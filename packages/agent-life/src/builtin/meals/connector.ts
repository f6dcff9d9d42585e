import { askAmount, askFor, askZone } from "../../connections/questions.ts";
import { saveConnection } from "../../connections/store.ts";
import type { Connector } from "../../connections/types.ts";
import { zoneOf } from "../../dates/zones.ts";
import { type MealsConfig, readMealsConfig } from "./config.ts";
import { unitOf } from "./figures.ts";

export const connector: Connector = {
  async connect(dialog, home) {
    const before: MealsConfig = await readMealsConfig(home.haruHome).catch(() => ({ unit: "kg" }));
    const kcal = await askAmount(dialog, "Daily calorie target, in kcal", before.kcal, 20_000);
    const protein = await askAmount(dialog, "Daily protein target, in grams", before.protein, 1000);
    const unit = await askFor(dialog, "Do you weigh yourself in kg or lb?", before.unit, unitOf, "Give kg or lb.");
    const zone = await askZone(dialog, before.zone ?? zoneOf(home.env), home.env);
    // Left out, the zone follows a laptop on its travels.
    const config = {
      ...(kcal && { kcal }),
      ...(protein && { protein }),
      unit,
      ...(zone !== zoneOf(home.env) && { zone }),
    };
    await saveConnection(home.haruHome, "meals", { config, secrets: {} });
    dialog.say("Try /meal bibimbap, /weigh-in 70.5, /workout 5 km run and /meals week.");
    dialog.say("A meal without your own numbers is sent to your model, and its figures are marked as estimates.");
  },

  async check(home) {
    const { kcal, protein, zone = zoneOf(home.env) } = await readMealsConfig(home.haruHome);
    const targets = [kcal && `${kcal} kcal`, protein && `${protein} g of protein`].filter(Boolean).join(" and ");
    return [
      { verdict: "ok", text: `${targets ? `Aims at ${targets} a day` : "No targets"}; days are those of ${zone}.` },
    ];
  },
};
