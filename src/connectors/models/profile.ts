import { listPrices, MODEL_PRESETS, type ModelSettings, type Prices } from '../../contract/model.ts';

/** What a connection's address and model name tell about how to call it. */
export interface Profile {
  /** Ends with the API's version. */
  baseUrl: string;
  /** Why no call can succeed, if that is plain from the settings. */
  problem?: string;
  /** Thinking costs seconds that a customer waits for, so it is switched off wherever it is on and can be. */
  thinking: 'switch-off' | 'always' | 'untouched';
  /** It refuses its own reasoning once anything before it has changed, as it has by the next turn. */
  bindsReasoning: boolean;
  /** It refuses `max_tokens`, which is the only limit that some compatible servers know. */
  wantsCompletionTokens: boolean;
  takesImages: boolean;
  prices?: Prices;
}

const CLAUDE_5_ON = /claude-[a-z]+-[5-9]/;
const CLAUDE_ALWAYS_THINKING = /claude-(fable|(sonnet|opus)-(5-[5-9]|[6-9]))/;
const DEEPSEEK_HOSTED = /^deepseek-(flash|v4|chat|reasoner)/;
const SEES = /claude|deepseek-(v4-)?flash|^gpt-(4o|4\.1|[5-9])|^o[3-9]|llava|vision|gemma-?[3-9]|-?vl\b/;
const OPENAI_REASONING = /^(gpt-[5-9]|o\d)/;

export function profileOf(settings: ModelSettings): Profile {
  const url = new URL(settings.baseUrl ?? MODEL_PRESETS[settings.api === 'openai' ? 'openai' : 'anthropic'].baseUrl);
  const maker = Object.values(MODEL_PRESETS).find(
    ({ baseUrl, needsKey }) => needsKey && new URL(baseUrl).host === url.host,
  );
  const model = maker === MODEL_PRESETS.deepseek ? servedByDeepSeek(settings.model) : settings.model;
  return {
    baseUrl: versioned(url),
    problem: problemOf(settings, maker?.label),
    thinking: thinkingOf(model, settings.api),
    bindsReasoning: CLAUDE_5_ON.test(model),
    wantsCompletionTokens: maker === MODEL_PRESETS.openai || OPENAI_REASONING.test(model),
    takesImages: settings.images ?? SEES.test(model),
    prices: settings.prices ?? listPrices(model),
  };
}

/** DeepSeek answers to Claude's names with its own models. */
function servedByDeepSeek(model: string): string {
  if (model.startsWith('claude-opus')) return 'deepseek-v4-pro';
  return model.startsWith('claude') ? 'deepseek-flash' : model;
}

function versioned(url: URL): string {
  const path = url.pathname.replace(/(\/messages|\/chat\/completions)?\/*$/, '');
  return url.origin + (/\/v\d/.test(path) ? path : `${path}/v1`);
}

function problemOf({ model, apiKey }: ModelSettings, maker: string | undefined): string | undefined {
  if (maker && !apiKey) return `This connection has no key, and ${maker} needs one. Set its apiKey.`;
  return model ? undefined : 'This connection names no model. Set its model.';
}

function thinkingOf(model: string, api: ModelSettings['api']): Profile['thinking'] {
  if (CLAUDE_ALWAYS_THINKING.test(model) || OPENAI_REASONING.test(model)) return 'always';
  return DEEPSEEK_HOSTED.test(model) || (api === 'anthropic' && CLAUDE_5_ON.test(model)) ? 'switch-off' : 'untouched';
}
