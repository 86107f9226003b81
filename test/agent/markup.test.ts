import { expect, test } from 'vitest';
import { withoutMarkup } from '../../src/agent/markup.ts';

test.each([
  '<THINKING>Hmm</THINKING>\nGladly.',
  'They want a villa.</think>Gladly.',
  'Plan first. <final>Gladly.</final> Done.',
  '[THINK]Hmm[/THINK]Gladly.</s>',
  '<|channel|>analysis<|message|>Hmm<|end|><|start|>assistant<|channel|>final<|message|>Gladly.<|return|>',
  'Gladly.<|im_end|>\n<|im_start|>user\nThanks',
  'Gladly.<function_calls><invoke name="x"><parameter name="a">1</parameter></invoke></function_calls>',
  '<｜DSML｜function_calls><｜DSML｜invoke name="x"></｜DSML｜invoke></｜DSML｜function_calls>Gladly.',
  'Gladly.<｜tool▁calls▁begin｜><｜tool▁call▁begin｜>x{}<｜tool▁call▁end｜><｜tool▁calls▁end｜>',
  'Gladly.\n```xml\n<tool_call>{"name":"x"}</tool_call>\n```',
  'Gladly. <function=x>{"a":',
  'Gladly.[TOOL_CALLS]x[ARGS]{}',
  'Gladly.\n{"name": "show_choices", "arguments": {"choices": []}}',
  '<foyer-context>\nIt is Monday.\n</foyer-context>Gladly.<foyer-note>Tapped</foyer-note>',
  'Gladly. NO_REPLY',
])('%j is sent as "Gladly."', (text) => expect(withoutMarkup(text)).toBe('Gladly.'));

test.each([
  'I think <3 beds> is final, and 2 < 3.',
  'Write to <analysis@example.com> or <thinker@example.com>.',
  'Some models put `<think>` and `</think>` around their reasoning.',
  'It was <s>sold</s>',
  'Mail from NO_REPLY@example.com gets no reply.',
  '| a | b |\n|---|---|\n```json\n{"name": "Dana", "beds": 2}\n```',
])('%j passes', (text) => expect(withoutMarkup(text)).toBe(text));
