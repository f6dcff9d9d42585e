import { createScratch, scriptedModel } from "@haru/testkit";
import { expect, test } from "vitest";
import { InteractiveSession } from "../interactive-session.ts";
import { CATALOGUE, catalogueOf, PluginBench, SKILL } from "./test-plugins.ts";

test("the browser adds a marketplace, and installs, disables, updates and uninstalls from it", async () => {
  using scratch = createScratch();
  new PluginBench(scratch).write("my shop", {
    [CATALOGUE]: catalogueOf([{ name: "mail", source: "./mail", version: "1" }]),
    "mail/SKILL.md": SKILL,
  });
  const picks = [];
  const choose = async ({ options }) => {
    const pick = picks.shift();
    const labels = options.map(({ label }) => label);
    if (pick) expect(labels).toContain(pick);
    return pick && labels.indexOf(pick);
  };
  const options = { cwd: scratch.project, env: scratch.env, model: scriptedModel([]) };
  await using session = await InteractiveSession.create({ ...options, choose, ask: async () => ["my shop"] });
  const browse = async (...labels) => {
    picks.push(...labels);
    const { text, end } = await session.send("/plugin");
    expect([end, picks]).toEqual([{ reason: "completed" }, []]);
    return [text, session.host.setup.plugins.length];
  };

  expect(await browse("Add a marketplace", "mail", "Back")).toEqual(["Added the marketplace shop, with 1 plugin.", 0]);
  expect(await browse("mail", "Install")).toEqual(["Installed mail@shop 1.", 1]);
  expect(await browse("✓ mail", "Disable")).toEqual(["Disabled mail@shop.", 0]);
  scratch.write({ "my shop/mail/SKILL.md": `${SKILL}More.` });
  expect(await browse("✓ mail", "Update")).toEqual(["Updated mail@shop 1.", 0]);
  expect(await browse("✓ mail", "Enable")).toEqual(["Enabled mail@shop.", 1]);
  expect((await session.send("/reload-plugins")).text).toBe("Loaded 1 plugin.");
  expect(await browse("✓ mail", "Uninstall")).toEqual(["Uninstalled mail@shop.", 0]);
  expect((await session.send('/plugin validate "my shop"')).text).toBe("my shop is valid.");
});
