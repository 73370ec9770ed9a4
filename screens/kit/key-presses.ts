import { type Key, useInput, usePaste } from 'ink';
import { useEffect, useEffectEvent, useLayoutEffect, useReducer, useRef } from 'react';

/** A key's name as tables give it, or text that was typed in a burst or pasted. */
export type Press = { key: string } | { typed: string } | { pasted: string };

const NAMED_KEYS: [keyof Key, string][] = [
  ['upArrow', 'up'],
  ['downArrow', 'down'],
  ['leftArrow', 'left'],
  ['rightArrow', 'right'],
  ['pageUp', 'pgup'],
  ['pageDown', 'pgdn'],
  ['home', 'home'],
  ['end', 'end'],
  ['return', 'enter'],
  ['escape', 'esc'],
  ['backspace', 'backspace'],
  ['delete', 'delete'],
];
const NAMED_CHARACTERS: Record<string, string> = {
  ' ': 'space',
  '\r': 'enter',
  '\n': 'enter',
  '\t': 'tab',
  '\x7f': 'backspace',
};

function characterName(character: string): string {
  const code = character.charCodeAt(0);
  return NAMED_CHARACTERS[character] ?? (code < 32 ? `ctrl+${String.fromCharCode(code + 96)}` : character);
}

/** Fast typing arrives as several characters at once, and a key right after Esc as a meta key. */
function keyNames(input: string, key: Key): string[] {
  if (key.tab) return [key.shift ? 'shift+tab' : 'tab'];
  const named = NAMED_KEYS.find(([flag]) => key[flag])?.[1];
  const names = named ? [named] : key.ctrl ? [`ctrl+${input}`] : Array.from(input, characterName);
  return key.meta && !named ? ['esc', ...names] : names;
}

const characterOf = (press: Press): string | undefined =>
  'key' in press ? (press.key === 'space' ? ' ' : /^.$/u.exec(press.key)?.[0]) : undefined;

/** Takes the characters at the head of the queue as one text, where there are several. */
function takeBurst(waiting: Press[]): Press | undefined {
  const end = waiting.findIndex((press) => characterOf(press) === undefined);
  const length = end < 0 ? waiting.length : end;
  return length > 1 ? { typed: waiting.splice(0, length).map(characterOf).join('') } : undefined;
}

/**
 * Hands presses on one at a time, each once the one before it has been rendered, so that typing ahead meets the right
 * screen. While `typing`, a burst of text takes one frame. While `held`, presses wait, except Ctrl-C.
 */
export function useKeyPresses(onPress: (press: Press) => void, mode: 'keys' | 'typing' | 'held'): void {
  const waiting = useRef<Press[]>([]);
  const [turn, nextTurn] = useReducer((turns: number) => turns + 1, 0);
  const [settled, settle] = useReducer((times: number) => times + 1, 0);
  const handled = useRef(-1);

  function handleNext(): void {
    if (mode === 'held' || handled.current === turn) return;
    const press = (mode === 'typing' && takeBurst(waiting.current)) || waiting.current.shift();
    if (press === undefined) return;
    handled.current = turn;
    onPress(press);
    nextTurn();
  }
  function add(presses: Press[]): void {
    if (presses.some((press) => 'key' in press && press.key === 'ctrl+c')) return onPress({ key: 'ctrl+c' });
    if (waiting.current.push(...presses) === presses.length) handleNext();
  }

  // The wait lets a handler's promises settle, and the draw lets what they set take effect, before the next press.
  useEffect(() => {
    const timer = waiting.current.length > 0 && mode !== 'held' ? setImmediate(settle) : undefined;
    return () => clearImmediate(timer);
  });
  const onSettled = useEffectEvent(handleNext);
  useLayoutEffect(() => onSettled(), [settled]);
  useInput((input, key) => add(keyNames(input, key).map((name) => ({ key: name }))));
  usePaste((pasted) => add([{ pasted }]));
}
