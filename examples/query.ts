// One question, which the model answers with a tool of the program's own.
import { defineTool, query } from "@haru/agent-sdk";
import * as z from "zod";

const STOCK = { apples: 12, pears: 0, plums: 31 };

const stock = defineTool({
  name: "Stock",
  description: "Gives the number of crates of a fruit in the warehouse.",
  input: z.object({ fruit: z.enum(["apples", "pears", "plums"]) }),
  tier: "read",
  run: ({ fruit }) => `${STOCK[fruit]} crates`,
});

const { text, rounds } = await query({ prompt: "How many crates of plums do we have?", tools: [stock] });
console.log(`${text} (requests: ${rounds})`);
