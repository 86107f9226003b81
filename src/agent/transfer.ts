import { words } from '../platform/text.ts';

// Spelled as `words` spells, so "I've" is "i ve".
const DOING = 'i (?:ve|have|m|am|ll|will)(?: just| now| already)?|let me';
const PASS = 'transfer(?:red|ring)?|(?:connect|hand|pass|forward)(?:ed|ing)?|escalat(?:e|ed|ing)|put(?:ting)?';
const WHAT = 'you|this|it|(?:your|this|the|our) (?:chat|conversation|request|message|question|case|issue|complaint)';
const PEOPLE = 'team|person|human|agent|colleague|someone|specialist|consultant|advis[eo]r|manager|staff';

const PASS_AR = '[وف]?(?:حولت|حولنا|ساحول|(?:سوف|راح) احول|(?:تم|سيتم|جاري?) تحويل|(?:قمت|ساقوم) بتحويل)';
const WHAT_AR = 'كم?| (?:طلبك|رسالتك|استفسارك|شكواك|المحادثه)م?';
const PEOPLE_AR = 'فريق|موظف|زميل|زملاء|مستشار|مختص|مدير|شخص|خدمه العملاء';

const ANNOUNCEMENT = new RegExp(
  [
    `(?:^| )(?:${DOING}) (?:${PASS}) (?:${WHAT})(?: \\S+){0,2} (?:to|with)(?: \\S+){0,4} (?:${PEOPLE})s?(?: |$)`,
    '(?:^|i m |i am )(?:transferring|connecting) you(?: now| to| with|$)',
    'you (?:re|are|ve|have) (?:now )?(?:being|been) transferred',
    `(?:^| )${PASS_AR}(?:${WHAT_AR})(?: \\S+){0,3} \\S{0,3}(?:${PEOPLE_AR})`,
  ].join('|'),
);
const CONDITION = /(?:^| )(?:if|once|when|after|as soon as|then|[وف]?(?:اذا|لو|عندما|بمجرد|بعد|ثم))(?: |$)/;

/** Few replies have one of these, and the rest are spared the folding. */
const HINT = /transfer|connect|hand|pass|forward|escalat|put|حو/i;

/** Whether the text says that the person is being passed to people, and does not merely offer it. */
export function announcesTransfer(text: string): boolean {
  if (!HINT.test(text)) return false;
  return text.split(/(?<=[.!?؟\n])/).some((sentence) => {
    const said = words(sentence).join(' ');
    return !/[?؟]/.test(sentence) && ANNOUNCEMENT.test(said) && !CONDITION.test(said);
  });
}
