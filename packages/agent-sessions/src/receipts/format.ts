export function formatCost(usd: number | null): string {
  if (usd === null) return "cost unknown";
  if (usd > 0 && usd < 0.001) return "<$0.001";
  return `$${usd.toFixed(usd > 0 && usd < 0.1 ? 3 : 2)}`;
}
