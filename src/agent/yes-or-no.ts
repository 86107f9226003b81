import { words } from '../platform/text.ts';

const folded = (text: string): Set<string> => new Set(words(text));

const YES = folded(
  'yes y yeah yep yup sure ok okay confirm confirmed proceed ahead correct نعم أيوه ايوا اي أجل أكيد تمام موافق موافقة أوافق أؤكد تأكيد اوك أوكي حسنا طيب',
);
const NO = folded('no n nope nah cancel لا كلا لأ إلغاء ألغ ألغي');
const COURTESY = folded('please go do it i thanks thank you من فضلك لو سمحت شكرا');

/** Only a message that says nothing else counts: "yes, but tomorrow" and "ok?" are neither. */
export function yesOrNo(text: string): 'yes' | 'no' | undefined {
  if (/[?؟]/.test(text)) return undefined;
  const meant = words(text.replace(/[👍✅]/gu, ' yes ').replace(/[👎❌]/gu, ' no ')).filter(
    (word) => !COURTESY.has(word),
  );
  if (meant.length === 0) return undefined;
  if (meant.every((word) => YES.has(word))) return 'yes';
  return meant.every((word) => NO.has(word)) ? 'no' : undefined;
}
