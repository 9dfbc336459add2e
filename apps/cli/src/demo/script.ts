export const PLAN = `tasks:
  - { id: schema, title: Design the timetable schema, priority: 1, files: schema.sql }
  - { id: api, title: Build the departures API, after: schema, files: api.js }
  - { id: board, title: Draw the departures board, after: schema, files: board.html }
  - { id: guide, title: Write the user guide, files: GUIDE.md }
  - { id: speed-up, title: Make the API faster, after: [api, board, guide] }
  - { id: release, title: Cut the first release, after: speed-up }
`;

/** The file that each task writes, and what it puts there. */
export const WORK: Record<string, [file: string, content: string]> = {
  schema: ["schema.sql", "create table departures (train text, leaves_at text);\n"],
  api: ["api.js", "export const departures = () => [];\n"],
  board: ["board.html", "<h1>Departures</h1>\n"],
  guide: ["GUIDE.md", "# Reading the board\n"],
  "speed-up": ["cache.js", "export const cache = new Map();\n"],
  release: ["VERSION", "1.0.0\n"],
};
