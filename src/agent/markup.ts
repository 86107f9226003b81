/** Tags whose content is not meant for the person: reasoning, tool calls written as text, and our own notes. */
const REASONING = 'think|thinking|thoughts?|reasoning|reflection|scratchpad|analysis|inner[_-]monologue';
const MACHINERY =
  'tool[_-]?(?:calls?|use|code|results?|response|output)|function(?:_calls?|_results?)?|invoke|system-reminder|foyer-[a-z]+';

/** A tag's start, with any maker's prefix. One that follows a backtick is being talked about, and stays. */
const tag = (slash: string, names: string): string =>
  `(?<!(?<!\`)\`)<${slash}(?:\\w{1,20}:|[|｜]+DSML[|｜]+ ?)?(${names})(?:[\\s=][^<>]{0,300})?`;

const HIDDEN = `${REASONING}|${MACHINERY}`;

/** What is taken out, in this order. A block that is never closed runs to the end. */
const MARKUP: RegExp[] = [
  // Channels of the Harmony format: only the final one is the reply.
  /^[\s\S]*<\|channel\|>final<\|message\|>/,
  /<\|channel\|>[\s\S]*/,
  /<[|｜]tool[▁_]calls?(?:[▁_]section)?[▁_]begin[|｜]>[\s\S]*?(?:<[|｜]tool[▁_]calls(?:[▁_]section)?[▁_]end[|｜]>|$)/g,
  /<[|｜]+DSML[|｜]+ ?(\w+)[\s\S]*?(?:<\/[|｜]+DSML[|｜]+ ?\1>|$)/g,
  /\[THINK\][\s\S]*?(?:\[\/THINK\]|$)|◁think▷[\s\S]*?(?:◁\/think▷|$)|<\|channel>[\s\S]*?(?:<channel\|>|$)/g,
  /<\|tool_call>[\s\S]*?(?:<tool_call\|>|$)|```(?:tool_code|tool_call|thinking)\b[\s\S]*?(?:```|$)/g,
  /(?:\[TOOL_CALLS\]|<\|python_tag\|>)[\s\S]*/,
  new RegExp(`${tag('', HIDDEN)}/>`, 'gi'),
  new RegExp(`${tag('', HIDDEN)}>[\\s\\S]*?(?:</(?:\\w{1,20}:)?\\1\\s*>|$)`, 'gi'),
  // Some chat templates open the reasoning themselves, so that only its end shows.
  new RegExp(`^[\\s\\S]*${tag('/', REASONING)}>`, 'i'),
  new RegExp(`^[\\s\\S]*${tag('', 'final|final_answer')}>`, 'i'),
  new RegExp(`${tag('/', 'final|final_answer')}>[\\s\\S]*`, 'i'),
  new RegExp(`${tag('/?', `${HIDDEN}|answer|response|reply`)}>`, 'gi'),
  // A model that runs past the end of its turn goes on to invent the next one.
  /(?:<[|｜](?:im_end|eot_id|endoftext|end|return|end▁of▁sentence)[|｜]>|<end_of_turn>)[\s\S]*/,
  /<\|im_start\|>\w*|<\|start_header_id\|>\w*|<start_of_turn>\w*|<[|｜][\w▁]{1,40}[|｜]>|\[\/?INST\]|<eos>/g,
  /<\/s>\s*$(?<!<s>[\s\S]*)/,
  // Words by which other agents' prompts let a model stay silent. Models bring them along.
  /^[ \t]*(?:\[?(?:NO_REPLY|NO_RESPONSE|STAY_SILENT)\]?|\[(?:SILENT|SILENCE)\])[ \t]*$|(?<!\S)(?:NO_REPLY|NO_RESPONSE)\s*$(?![\s\S])/gm,
  // A tool call written as JSON on lines of its own, and a code fence that is left empty.
  /^\[?\{\s*"(?:name|tool)":\s*"[\w-]+",\s*"(?:arguments|parameters|input)":[\s\S]*\}\]?$/m,
  /^```\w+\s*```$/gm,
];

/** The text without reasoning or any model's internal markup. */
export function withoutMarkup(text: string): string {
  return MARKUP.reduce((rest, markup) => rest.replace(markup, ''), text).trim();
}
