import { words } from '../platform/text.ts';

const phrases = (list: string): Set<string> => new Set(list.split(',').map((phrase) => words(phrase).join(' ')));

const STOP =
  phrases(`stop, stop all, unsubscribe, unsubscribe me, opt out, opt me out, stop messaging, stop messaging me,
  stop texting me, stop contacting me, stop sending me messages, stop sending messages, stop these messages,
  no more messages, do not contact me, don't contact me, dont contact me, do not message me, don't message me,
  dont message me, remove me from your list, take me off your list, leave me alone,
  توقف, توقفوا, إيقاف, أوقف, قف, ستوب, إيقاف الرسائل, أوقف الرسائل, أوقفوا الرسائل, إلغاء الاشتراك في الرسائل, لا تراسلني,
  لا تراسلوني, لا تتواصلوا معي, لا أريد رسائل, لا أريد أي رسائل, توقف عن مراسلتي, توقفوا عن مراسلتي, لا ترسلوا لي رسائل`);
const START = phrases('start, unstop, opt in, resume, ابدأ, استئناف');
const COURTESY = new Set(words('please pls thanks thank you now again anymore من فضلك فضلكم لو سمحت سمحتم رجاء شكرا'));
const LONGEST = 80;

/** Only a message that says nothing else counts: "where is the bus stop" and "don't stop" are not requests to stop. */
export function consentIn(text: string): 'stop' | 'start' | undefined {
  if (text.length > LONGEST || /[?؟]/.test(text)) return undefined;
  const said = words(text)
    .filter((word) => !COURTESY.has(word))
    .join(' ');
  if (STOP.has(said)) return 'stop';
  return START.has(said) ? 'start' : undefined;
}
