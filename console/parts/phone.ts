import { parsePhoneNumberFromString } from 'libphonenumber-js';

export const spacedPhone = (phone: string): string => parsePhoneNumberFromString(phone)?.formatInternational() ?? phone;
