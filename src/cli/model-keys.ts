import { MODEL_PRESETS } from '../contract/model.ts';
import type { ModelKey } from '../http/services.ts';

/** As with the makers' own libraries, `…_BASE_URL` says that the key belongs to another host. */
export function findModelKeys(environment: Record<string, string | undefined>): ModelKey[] {
  return Object.entries(MODEL_PRESETS).flatMap(([name, { label, api, baseUrl, model, needsKey }]) => {
    const variable = `${name.toUpperCase()}_API_KEY`;
    const apiKey = environment[variable]?.trim();
    if (!needsKey || !apiKey) return [];
    return { variable, label, api, model, apiKey, baseUrl: environment[`${name.toUpperCase()}_BASE_URL`] || baseUrl };
  });
}
