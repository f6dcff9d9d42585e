import type { Command, SyntaxNode } from "unbash";

/** Every field of any node that can hold other nodes. They are named because some are lazy getters. */
const FIELDS = `prefix name suffix word wordlist index value elements parts script target operation operand pattern
  replacement offset length expression left right operands initialize test update consequent alternate
  clause then elif else items body command commands redirects`.split(/\s+/);

export function childrenOf(node: SyntaxNode): SyntaxNode[] {
  if (node.type === "Command") return [...node.prefix, ...(node.name ? [node.name] : []), ...node.suffix];
  const fields = node as unknown as Record<string, unknown>;
  return FIELDS.flatMap((field) => fields[field]).filter((child): child is SyntaxNode => child instanceof Object);
}

/** An expansion that can assign to a variable, or run what one holds. */
export function isOpaqueExpansion(node: SyntaxNode): node is SyntaxNode & { text: string } {
  if (node.type === "ArithmeticExpansion") return /[a-z_$`]/i.test(node.text.slice(1));
  if (node.type !== "ParameterExpansion") return false;
  const { prefix, index, operation } = node;
  if (prefix === "!" || (index && !/^(\d+|[@*])$/.test(index.text))) return true;
  if (operation?.type === "Slice") return /[a-z_$`]/i.test(operation.offset.text + (operation.length?.text ?? ""));
  return operation?.type === "Unknown" || /^(@|:?=)$/.test(operation?.operator ?? "");
}

/** A `cd` behind a wrapper such as `timeout`, or with a redirect that can fail, may leave the shell where it is. */
export function isSureToRun({ name, redirects }: Command): boolean {
  const areSafe = redirects.every(
    (item) =>
      item.type === "Redirect" && /^(\/dev\/null|[12])$/.test(item.target?.text ?? "") && item.operator.includes(">"),
  );
  return areSafe && /^(cd|pushd)$/.test(name?.text ?? "");
}
