import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { decodeText } from "./text-codec.ts";

test.each([
  ["utf-8", "설정 😀\n"],
  ["utf-16le", "echo 설정\r\n"],
  ["utf-16be", "echo 설정\r\n"],
  ["cp949", "# 설정\nretry=3\n"],
  ["cp949", "name=똠양꿍\n"],
  ["cp949", `${"int x;\n".repeat(20_000)}// 번호\n`],
  ["shift_jis", "# 表\nretry=3\n"],
  ["shift_jis", "// 設定ファイルです\n"],
  ["euc-jp", "これは設定ファイルです。変更しないでください。"],
  ["gb18030", "这是一个中文的配置文件，请不要修改它的内容\n"],
  ["latin1", "café\n"],
  ["latin1", "chars='ÄÖÜß'\n"],
  ["latin1", "t = 5 °C ±½\n"],
  ["latin1", "x = ±½\n"],
  ["latin1", "ÄÖÜäöü\n"],
  ["latin1", "p = '¿Qué?' ; s='¡¡Hola'\n"],
  ["cp949", "# 표 설정\n"],
  ["cp949", "# 값\n"],
  ["cp949", "menu=짬뽕\n"],
  ["cp949", "name=똠얌꿍\n"],
  ["latin1", "Ärger, Größe, 20 °C, CONFIGURAÇÃO\n"],
  ["windows-1252", "don’t\n"],
])("text in %s is recognised (%#)", async (encoding, text) => {
  expect(await decodeText(iconv.encode(text, encoding))).toBe(text);
});

test.each(["utf-8", "utf-16le", "utf-16be"])("a %s BOM is removed", async (encoding) => {
  expect(await decodeText(iconv.encode("값=1", encoding, { addBOM: true }))).toBe("값=1");
});

test("a stray byte does not spoil the rest of a UTF-8 file", async () => {
  expect(await decodeText(Buffer.concat([Buffer.from("설정"), Buffer.of(0xff)]))).toBe("설정\ufffd");
});
