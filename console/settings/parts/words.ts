const FIELD_NAMES: Record<string, string> = {
  apiKey: 'API key',
  apiUrl: 'API address',
  apiVersion: 'API version',
  api: 'API',
  baseUrl: 'address',
  url: 'address',
  appId: 'app ID',
  businessAccountId: 'business account ID',
  phoneNumberId: 'phone number ID',
  timeoutMs: 'time limit',
  maxOutputTokens: 'longest reply',
  timezone: 'time zone',
  texts: 'fixed texts',
  enabled: 'on or off',
};

/** A setting's name as the forms have it: "appSecret" is "app secret". */
export const nameOfField = (field: string): string =>
  FIELD_NAMES[field] ?? field.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);

const FIELDS_IN_ADVICE =
  /\b(api(Key|Url)|app(Id|Secret)|(access|verify|bot)Token|signingSecret|(businessAccount|phoneNumber)Id)\b/g;

/** The server's advice names settings as the workspace file does. */
export const inFormsWords = (advice: string): string => advice.replace(FIELDS_IN_ADVICE, nameOfField);
