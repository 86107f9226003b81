export const STYLE = `
:root {
  color-scheme: light dark;
  --page: #f6f7f8; --card: #fff; --ink: #1b2126; --quiet: #5a646d; --line: #e0e4e8; --chat: #f3f1ec; --person: #d9f5d3;
  --green: #186a3b; --red: #b3261e; --amber: #855400; --link: #145aa8;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #14181b; --card: #1e2428; --ink: #e7ebee; --quiet: #a2acb4; --line: #323a40; --chat: #171c1f; --person: #17453a;
    --green: #72d39a; --red: #ff9b93; --amber: #efc065; --link: #8ebfff;
  }
}
* { box-sizing: border-box; }
body { margin: 0; background: var(--page); color: var(--ink); font: 15px/1.5 system-ui, sans-serif; }
main { max-width: 1080px; margin: auto; padding: 32px 16px 80px; }
h1 { margin: 0; font-size: 34px; letter-spacing: -0.02em; }
h2 { margin: 40px 0 12px; font-size: 20px; }
h3 { margin: 0 0 6px; color: var(--quiet); font-size: 13px; }
p { margin: 0 0 10px; }
a { color: var(--link); text-decoration: none; }
a:hover { text-decoration: underline; }
small { display: block; color: var(--quiet); font-size: 13px; font-weight: 400; }
small, .text, .checks, .guard, .tool, dd { overflow-wrap: anywhere; }
.quiet, dt, thead { color: var(--quiet); font-weight: 400; }

.passed, .newly-passing, .yes { --tint: var(--green); }
.failed, .newly-failing, .no { --tint: var(--red); }
.not-judged, .guard { --tint: var(--amber); }
.not-run, .changed, .added, .removed { --tint: var(--quiet); }
.badge, .verdict, .guard { background: color-mix(in srgb, var(--tint) 12%, var(--card)); }
.badge { padding: 2px 10px; border-radius: 99px; color: var(--tint); font-size: 13px; font-weight: 600; white-space: nowrap; }
.bar { display: flex; gap: 2px; margin: 12px 0 16px; }
.bar i { flex: 1; height: 10px; border-radius: 2px; background: var(--tint); }
.verdict { padding: 12px 16px; border-radius: 8px; }
dl { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(220px, 45%), 1fr)); gap: 12px 16px; margin: 20px 0 0; }
dt { font-size: 13px; }
dd { margin: 0; font-weight: 500; }

.card { margin-bottom: 10px; border: 1px solid var(--line); border-radius: 10px; background: var(--card); overflow: hidden; }
.wide { overflow-x: auto; }
summary { padding: 12px 16px; cursor: pointer; font-weight: 600; }
summary > * { margin-inline-end: 6px; }
summary .quiet { font-size: 13px; }
[id] { scroll-margin-top: 64px; }
table { width: 100%; border-collapse: collapse; }
th, td { padding: 9px 12px; text-align: start; vertical-align: top; }
thead th { font-size: 13px; font-weight: 500; }
tbody tr, .sides, .played, .attempt, .note { border-top: 1px solid var(--line); }
tbody th { min-width: 240px; font-weight: 500; }
.wide td { font-variant-numeric: tabular-nums; white-space: nowrap; }
.sides { table-layout: fixed; }
.sides th:first-child { width: 22%; }
.sides td:first-child { color: var(--quiet); }
.note { margin: 0; padding: 12px 16px; }

.played { display: grid; grid-template-columns: minmax(0, 5fr) minmax(0, 3fr); }
@media (max-width: 720px) { .played { display: block; } }
aside { padding: 16px; }
aside .checks { margin-bottom: 16px; }
.chat { display: flex; flex-direction: column; align-items: flex-start; gap: 8px; padding: 16px; background: var(--chat); }
.text { white-space: pre-wrap; unicode-bidi: plaintext; }
.bubble { max-width: 85%; padding: 8px 12px; border-radius: 12px; background: var(--card); box-shadow: 0 1px 1px #0002; }
.person { align-self: flex-end; background: var(--person); }
.file { margin: 2px 0; padding: 6px 10px; border-radius: 8px; background: #8882; font-size: 13px; }
ul { margin: 0; padding: 0; list-style: none; }
.buttons, .list { margin: 8px -12px -8px; color: var(--link); }
.buttons li, .list li { padding: 6px 12px; border-top: 1px solid var(--line); }
.buttons { text-align: center; }
.tool { max-width: 85%; padding: 4px 10px; border-inline-start: 3px solid #8886; color: var(--quiet); font-size: 13px; }
blockquote { margin: 6px 0 0; color: var(--ink); }
.guard { max-width: 85%; padding: 6px 12px; border-radius: 8px; color: var(--tint); font-size: 13px; }
.event { align-self: center; margin: 4px 0; color: var(--quiet); font-size: 13px; }
.checks li { position: relative; margin-bottom: 3px; padding-inline-start: 20px; font-size: 14px; }
.checks li::before { position: absolute; inset-inline-start: 0; color: var(--tint); font-weight: 700; }
.yes::before { content: "✓"; }
.no::before { content: "✕"; }
.no { color: var(--red); font-weight: 600; }
`;
