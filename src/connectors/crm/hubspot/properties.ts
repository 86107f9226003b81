import { Temperature } from '../../../contract/lead.ts';
import { type HubSpotApi, VERSION } from './api.ts';

const PATH = `/crm/properties/${VERSION}/contacts`;

/** A phone is no unique key and search lags behind writes, so the lead's own ID is what makes a retry safe. */
export const LEAD_ID = 'foyer_lead_id';
export const TEMPERATURE = 'foyer_temperature';

const PROPERTIES = [
  { name: LEAD_ID, label: 'Foyer lead ID', type: 'string', fieldType: 'text', hasUniqueValue: true },
  {
    name: TEMPERATURE,
    label: 'Temperature',
    type: 'enumeration',
    fieldType: 'select',
    options: Temperature.options.map((value, displayOrder) => ({
      label: value.replace(/^./, (first) => first.toUpperCase()),
      value,
      displayOrder,
      hidden: false,
    })),
  },
];

export async function missingProperties(api: HubSpotApi): Promise<typeof PROPERTIES> {
  const found = await Promise.all(PROPERTIES.map(({ name }) => api.get(`${PATH}/${name}`)));
  return PROPERTIES.filter((_, index) => !found[index]);
}

export async function provideProperties(api: HubSpotApi): Promise<void> {
  for (const property of await missingProperties(api)) {
    const answer = await api.send('POST', PATH, { groupName: 'contactinformation', ...property });
    // Another process may have been quicker.
    if (answer.status !== 409) api.accepted(answer);
  }
}
