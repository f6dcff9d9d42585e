import { Box, Text, useInput, usePaste, useWindowSize } from "ink";
import { type ReactElement, type ReactNode, useRef, useState } from "react";
import { printable } from "../../terminal-text.ts";

interface Question {
  title: string;
  notes: string[];
  /** What was wrong with the last answer. */
  problem?: string;
}

export interface Option<T> {
  value: T;
  label: string;
  detail?: string;
}

export interface MenuQuestion<T> extends Question {
  options: Option<T>[];
  /** What Esc does. */
  escape: "quit" | "back";
}

export interface TextQuestion extends Question {
  masked: boolean;
}

/** Undefined is the answer for Esc. */
interface Answered<T> {
  onAnswer(answer: T | undefined): void;
}

const ROWS_AROUND_MENU = 12;
const MASK_LIMIT = 40;

export function Menu<T>({ options, onAnswer, ...question }: MenuQuestion<T> & Answered<T>): ReactElement {
  const [index, latest, setIndex] = useLatest(0);
  const { rows } = useWindowSize();
  useInput((_, key) => {
    if (key.upArrow) setIndex((latest() + options.length - 1) % options.length);
    else if (key.downArrow) setIndex((latest() + 1) % options.length);
    else if (key.return) onAnswer(options[latest()]?.value);
    else if (key.escape) onAnswer(undefined);
  });

  const height = Math.max(3, rows - ROWS_AROUND_MENU);
  const first = Math.max(0, index - height + 1);
  const width = Math.max(...options.map(({ label, detail }) => (detail ? label.length : 0)));
  const position = options.length > height ? ` · ${index + 1} of ${options.length}` : "";
  return (
    <Frame {...question} keys={`↑↓ move · Enter choose · Esc ${question.escape}${position}`}>
      {options.slice(first, first + height).map((option) => {
        const current = option === options[index];
        return (
          <Text key={option.label} wrap="truncate-end">
            <Text color={current ? "cyan" : undefined} bold={current}>
              {current ? "❯" : " "} {printable(option.label).padEnd(width)}
            </Text>
            <Text dimColor={!current}>{option.detail && `  ${option.detail}`}</Text>
          </Text>
        );
      })}
    </Frame>
  );
}

export function TextField({ masked, onAnswer, ...question }: TextQuestion & Answered<string>): ReactElement {
  const [text, latest, setText] = useLatest("");
  usePaste((pasted) => setText(latest() + pasted.trim()));
  useInput((input, key) => {
    if (key.escape) onAnswer(undefined);
    else if (key.backspace || key.delete) setText([...latest()].slice(0, -1).join(""));
    else if (key.ctrl && input === "u") setText("");
    else if (!key.ctrl && !key.meta) {
      // A terminal that does not mark pastes sends the text and its Enter in one piece.
      setText(latest() + input.replace(/[\r\n]+$/, ""));
      if (key.return || /[\r\n]$/.test(input)) onAnswer(latest().trim());
    }
  });

  return (
    <Frame {...question} keys="Enter continue · Ctrl+U clear · Esc back">
      <Text>
        <Text color="cyan">❯ </Text>
        {masked ? "•".repeat(Math.min(text.length, MASK_LIMIT)) : printable(text)}
        <Text inverse> </Text>
        {masked && text && <Text dimColor> {text.length} characters</Text>}
      </Text>
    </Frame>
  );
}

function Frame({
  title,
  notes,
  problem,
  keys,
  children,
}: Question & { keys: string; children: ReactNode }): ReactElement {
  return (
    <Box flexDirection="column" paddingX={1} paddingTop={1} gap={1}>
      <Text bold>{title}</Text>
      <Box flexDirection="column">{children}</Box>
      {problem && <Text color="red">{printable(problem)}</Text>}
      {notes.length > 0 && <Text>{notes.join("\n")}</Text>}
      <Text dimColor>{keys}</Text>
    </Box>
  );
}

/** State with a getter, because several keys can arrive between two renders. */
function useLatest<T>(initial: T): [shown: T, latest: () => T, set: (value: T) => void] {
  const [shown, show] = useState(initial);
  const latest = useRef(initial);
  const set = (value: T): void => {
    latest.current = value;
    show(value);
  };
  return [shown, () => latest.current, set];
}
