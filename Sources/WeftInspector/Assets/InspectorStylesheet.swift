/// A literal and not a resource, which would add seconds to the first build of every app.
let inspectorStylesheet = """
  :root {
    color-scheme: light dark;
    --page: #f4f4f8;
    --surface: #fff;
    --line: #e1e1ea;
    --text: #1b1a2b;
    --quiet: #626177;
    --accent: #4f46d6;
    --tint: #eeedfd;
    --live: #14804a;
    --state: #a14d00;
    --bad: #c22a40;
    --mono: 12px / 1.6 ui-monospace, "SF Mono", Menlo, Consolas, "DejaVu Sans Mono", monospace;
  }
  @media (prefers-color-scheme: dark) {
    :root {
      --page: #111118;
      --surface: #1a1a24;
      --line: #2e2e3d;
      --text: #ececf4;
      --quiet: #a09fb5;
      --accent: #a29cff;
      --tint: #25233f;
      --live: #46cf8b;
      --state: #f2b36b;
      --bad: #ff8090;
    }
  }

  * {
    box-sizing: border-box;
    margin: 0;
    min-width: 0;
  }
  body {
    background: var(--page);
    color: var(--text);
    font:
      14px / 1.45 system-ui,
      sans-serif;
  }
  ol,
  ul {
    padding: 0;
    list-style: none;
  }
  button {
    padding: 0;
    border: 0;
    background: none;
    color: inherit;
    font: inherit;
    text-align: left;
  }
  button:enabled,
  .button {
    cursor: pointer;
  }
  small,
  .quiet {
    color: var(--quiet);
    font-size: 12px;
  }
  :focus-visible,
  .button:has(:focus-visible) {
    outline: 2px solid var(--accent);
    outline-offset: -2px;
  }

  .button {
    position: relative;
    flex: none;
    padding: 6px 14px;
    border: 1px solid var(--line);
    border-radius: 8px;
    background: var(--surface);
    color: inherit;
    font-weight: 500;
    text-align: center;
    text-decoration: none;
  }
  .button:hover:not(:disabled) {
    border-color: var(--accent);
  }
  .button:disabled {
    opacity: 0.45;
    cursor: default;
  }
  .button.small {
    padding: 2px 10px;
    font-size: 12px;
  }
  .button.primary {
    border-color: var(--accent);
    background: var(--accent);
    color: var(--surface);
  }
  .button input {
    position: absolute;
    inset: 0;
    width: 100%;
    opacity: 0;
    pointer-events: none;
  }

  /* The frame */
  .inspector {
    display: grid;
    grid-template: 100dvh / 232px 1fr;
  }
  aside {
    display: flex;
    flex-direction: column;
    border-right: 1px solid var(--line);
    background: var(--surface);
  }
  h1 {
    padding: 18px 20px 6px;
    color: var(--accent);
    font-size: 17px;
  }
  h1 span {
    color: var(--text);
    font-weight: 400;
  }
  aside footer {
    display: grid;
    gap: 10px;
    padding: 16px;
  }
  .problem {
    color: var(--bad);
    font-size: 13px;
    overflow-wrap: anywhere;
  }
  main {
    display: flex;
    flex-direction: column;
    gap: 12px;
    padding: 14px 16px 16px;
  }
  main > header {
    display: flex;
    align-items: center;
    gap: 12px;
  }
  main > header h2 {
    font-size: 18px;
  }
  header .button {
    margin-left: auto;
  }
  main > header h2,
  .tab strong {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .badge {
    flex: none;
    padding: 1px 9px;
    border-radius: 99px;
    background: color-mix(in srgb, currentColor 12%, transparent);
    color: var(--quiet);
    font-size: 12px;
    font-weight: 600;
  }
  .badge.live {
    color: var(--live);
  }
  .warning {
    color: var(--state);
    font-size: 13px;
  }
  .welcome {
    display: grid;
    justify-items: center;
    gap: 12px;
    margin: auto;
    text-align: center;
  }
  .welcome p,
  .empty {
    color: var(--quiet);
  }
  .empty {
    padding: 32px 16px;
    text-align: center;
  }

  /* Tabs */
  nav {
    flex: 1;
    overflow: auto;
    padding: 0 10px;
  }
  nav h2,
  h3 {
    color: var(--quiet);
    font-size: 11px;
    letter-spacing: 0.06em;
    text-transform: uppercase;
  }
  nav h2 {
    padding: 18px 10px 6px;
  }
  .tab {
    display: grid;
    grid-template-columns: 8px 1fr;
    align-items: center;
    column-gap: 10px;
    width: 100%;
    padding: 7px 10px;
    border-radius: 8px;
  }
  .tab::before {
    content: "";
    height: 8px;
    border: 1.5px solid var(--quiet);
    border-radius: 50%;
    box-sizing: border-box;
  }
  .tab.live::before {
    border-color: var(--live);
    background: var(--live);
  }
  .tab.file::before {
    border-radius: 2px;
  }
  .tab strong {
    font-weight: 600;
  }
  .tab small {
    grid-column: 2;
  }
  .tab:hover,
  .step > button:hover,
  .more:hover {
    background: var(--page);
  }
  .tab[aria-current],
  .step.chosen,
  .step.chosen > button {
    background: var(--tint);
  }

  /* Panels */
  .panels {
    display: grid;
    flex: 1;
    grid-template: "page events" minmax(0, 4fr) "tree events" minmax(0, 3fr) / 3fr minmax(
        340px,
        2fr
      );
    gap: 12px;
    min-height: 0;
  }
  .panel {
    display: flex;
    flex-direction: column;
    overflow: hidden;
    border: 1px solid var(--line);
    border-radius: 12px;
    background: var(--surface);
  }
  .panel > header {
    display: flex;
    flex: none;
    align-items: center;
    gap: 12px;
    height: 42px;
    padding: 0 14px;
    border-bottom: 1px solid var(--line);
  }
  h3 {
    flex: none;
    color: var(--text);
  }
  .scroll {
    flex: 1;
    overflow: auto;
  }
  .preview {
    grid-area: page;
  }
  .preview input {
    flex: 1;
    accent-color: var(--accent);
  }
  .preview output {
    flex: none;
    min-width: 7.5em;
    font-size: 12px;
    font-variant-numeric: tabular-nums;
    text-align: right;
  }
  iframe {
    flex: 1;
    width: 100%;
    min-height: 0;
    border: 0;
    background: #fff;
  }

  /* Events */
  .events {
    grid-area: events;
  }
  .step {
    border-bottom: 1px solid var(--line);
  }
  .step > button {
    display: grid;
    grid-template-columns: minmax(22px, max-content) 1fr;
    align-items: baseline;
    gap: 1px 10px;
    width: 100%;
    padding: 8px 14px;
  }
  .number {
    color: var(--quiet);
    font: var(--mono);
    text-align: right;
  }
  .chosen .number {
    color: var(--accent);
    font-weight: 700;
  }
  .cause {
    font-weight: 500;
    overflow-wrap: anywhere;
  }
  .costs {
    display: flex;
    flex-wrap: wrap;
    grid-column: 2;
    column-gap: 14px;
    color: var(--quiet);
    font-size: 12px;
    font-variant-numeric: tabular-nums;
  }
  dl {
    padding: 0 14px 12px 46px;
  }
  dt {
    margin: 8px 0 2px;
    color: var(--quiet);
    font-size: 12px;
    font-weight: 600;
  }
  dt:first-child {
    margin-top: 2px;
  }
  .handler,
  .render,
  .patch,
  .tree ul {
    font: var(--mono);
    overflow-wrap: anywhere;
  }
  .handler,
  .patch {
    white-space: pre-wrap;
  }
  .render b,
  .view b {
    color: var(--accent);
  }
  .render span,
  .prop i,
  .omitted {
    color: var(--quiet);
  }
  .render span::before {
    content: "· ";
  }
  .patch {
    margin-top: 4px;
    padding: 4px 8px;
    border-radius: 6px;
    background: var(--surface);
  }
  .more {
    width: 100%;
    padding: 10px;
    color: var(--accent);
    font-size: 13px;
    text-align: center;
  }

  /* Components */
  .tree {
    grid-area: tree;
  }
  .tree .scroll > ul {
    padding: 10px 14px;
  }
  .tree li ul {
    margin-left: 4px;
    padding-left: 14px;
    border-left: 1px solid var(--line);
  }
  .view {
    display: flex;
    flex-wrap: wrap;
    column-gap: 12px;
    padding: 2px 0;
  }
  .view i {
    font-style: normal;
  }
  .view i::after {
    content: ":";
  }
  .key {
    padding: 0 6px;
    border-radius: 4px;
    background: var(--tint);
  }
  .prop {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .state i {
    color: var(--state);
  }
  .state i::before {
    content: "@State ";
  }

  @media (max-width: 60rem) {
    .inspector {
      grid-template: auto 1fr / 1fr;
    }
    aside {
      border-right: 0;
      border-bottom: 1px solid var(--line);
    }
    nav {
      flex: none;
      max-height: 12rem;
    }
    .panels {
      grid-template: "page" 24rem "events" 24rem "tree" 24rem / 1fr;
    }
  }
  """
