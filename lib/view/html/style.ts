/** The report's look, on light and dark themes. A word always says what a colour does. */
export const REPORT_STYLE = `
:root { color-scheme: light dark; --paper: #fff; --shade: #f6f8fa; --ink: #1f2328; --faint: #59636e; --rule: #d1d9e0; --ok: #1a7f37; --error: #cf222e; --warning: #9a6700 }
@media (prefers-color-scheme: dark) { :root { --paper: #0d1117; --shade: #151b23; --ink: #f0f6fc; --faint: #9198a1; --rule: #3d444d; --ok: #3fb950; --error: #ff7b72; --warning: #d29922 } }
body { max-width: 60rem; margin: 0 auto; padding: 1.5rem 1rem 3rem; background: var(--paper); color: var(--ink); font: 15px/1.5 system-ui, sans-serif }
h1 { margin: 0; font-size: 1.3rem; color: var(--tone) }
h2 { margin: 2rem 0 .6rem; font-size: 1.15rem }
h3 { margin: 0; font-size: 1rem }
h1, h3, p, li { overflow-wrap: anywhere }
p, ul { margin: .25rem 0 }
ul { padding-left: 1.2rem }
li + li { margin-top: .5rem }
code, pre { font: 13px/1.45 ui-monospace, monospace }
pre { margin: .5rem 0 .25rem; padding: .6rem .8rem; border-radius: 6px; background: var(--shade); white-space: pre-wrap; overflow-wrap: anywhere }
pre span { display: block; padding-left: min(var(--hang), 12ch); text-indent: calc(-1 * min(var(--hang), 12ch)) }
table { width: 100%; border-collapse: collapse; font-size: 14px; font-variant-numeric: tabular-nums }
th, td { padding: .3rem 1rem .3rem 0; border-bottom: 1px solid var(--rule); text-align: left; white-space: nowrap }
th { color: var(--faint); font-size: 12px }
svg { display: block; max-width: 100%; height: auto }
.narrow { display: none }
@media (max-width: 44rem) { .wide { display: none } .narrow { display: block } .narrow svg { width: min(100%, 22rem) } pre { padding: .5rem; font-size: 12px } }
:focus-visible { outline: 2px solid var(--ink); outline-offset: 2px }
.scrolls { margin: .4rem 0; overflow-x: auto }
.wraps { min-width: 16rem; margin: 0; white-space: normal }
.aside { color: var(--faint) }
.card { margin: .6rem 0; padding: .6rem .9rem; border: 1px solid var(--rule); border-left: 4px solid var(--tone); border-radius: 6px }
.ok { --tone: var(--ok) }
.error { --tone: var(--error) }
.warning { --tone: var(--warning) }
.note { --tone: var(--faint) }
strong { color: var(--tone) }
`;
