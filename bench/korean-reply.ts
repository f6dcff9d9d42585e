/** Markdown as a model writes it: about 600 characters to a section, and no two sections alike. */
export function koreanReply(sections: number, first = 1): string {
  return Array.from({ length: sections }, (_, n) => section(first + n)).join("\n");
}

function section(n: number): string {
  return `## ${n}단계: 장부 맞추기

${n}번 장부의 **합계**가 영수증과 다릅니다. \`sumOf${n}\` 함수가 환불을 두 번 빼기 때문인데, 날짜가 바뀌는 순간에 들어온 항목에서만 \
나타나므로 지금까지의 테스트로는 찾을 수 없었습니다. 아래처럼 고치면 *모든* 항목을 한 번씩만 셉니다.

- 환불 ${n}건을 원래 결제와 묶습니다.
- 시간대는 \`Asia/Seoul\`로 고정합니다.
  - 자정 직전의 항목 ${n}개도 확인합니다.

\`\`\`ts
export function sumOf${n}(entries: Entry[]): number {
  // 환불은 이미 음수로 들어 있다.
  return entries.reduce((total, { amount }) => total + amount, ${n});
}
\`\`\`

| 항목 | 고치기 전 | 고친 뒤 |
| --- | --: | --: |
| 식비 ${n} | ${n * 1200}원 | ${n * 1100}원 |
| 교통비 ${n} | ${n * 300}원 | ${n * 300}원 |
`;
}
