/** The numbers behind a figure. */
export interface Table {
  columns: string[];
  rows: (string | number)[][];
}
