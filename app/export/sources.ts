/** The library's own files, as the build found them, by their names within the package. */
export const sources = import.meta.glob<string>("./{learners,mdp,routes,studies}/*.py", {
  base: "../../py/trodden",
  query: "?raw",
  import: "default",
  eager: true,
});
