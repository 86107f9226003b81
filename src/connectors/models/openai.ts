import type { z } from 'zod';
import type { ModelSettings } from '../../contract/model.ts';
import type { Outbound, OutboundRequest } from '../../platform/outbound.ts';
import { errorOfFailure, errorOfResponse } from './errors.ts';
import { ModelError } from './model.ts';
import { profileOf } from './profile.ts';

interface Call<Answer> extends Pick<OutboundRequest, 'body' | 'timeoutMs' | 'maxBytes'> {
  path: string;
  contentType: string;
  answer: z.ZodType<Answer>;
}

/** One call to an endpoint that only OpenAI-compatible APIs have, with no retry. Throws a `ModelError`. */
export async function callOpenAi<Answer>(
  settings: ModelSettings,
  outbound: Outbound,
  { path, contentType, answer, ...request }: Call<Answer>,
): Promise<Answer> {
  const { api, apiKey } = settings;
  const { baseUrl, problem } = profileOf(settings);
  if (api !== 'openai') throw new ModelError('permanent', `Only a connection with api: openai has ${path}.`);
  if (problem) throw new ModelError('permanent', problem);
  try {
    const headers = { 'content-type': contentType, ...(apiKey && { authorization: `Bearer ${apiKey}` }) };
    const response = await outbound.request(baseUrl + path, { method: 'POST', headers, ...request });
    if (response.status !== 200) throw errorOfResponse(response, apiKey);
    return answer.parse(JSON.parse(response.body.toString()));
  } catch (error) {
    throw errorOfFailure(error);
  }
}
