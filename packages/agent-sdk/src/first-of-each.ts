/** The items in their order, without those whose key an earlier one has. */
export function firstOfEach<T>(items: T[], keyOf: (item: T) => string): T[] {
  return [...Map.groupBy(items, keyOf).values()].flatMap((same) => same.slice(0, 1));
}
