import { IconAppWindow, IconBrandSlack, IconBrandWhatsapp } from '@tabler/icons-react';

/** The ways by which a member reaches an agent. */
export const CHANNELS = {
  whatsapp: { name: 'WhatsApp', icon: IconBrandWhatsapp },
  slack: { name: 'Slack', icon: IconBrandSlack },
  panel: { name: 'App', icon: IconAppWindow },
};
