/** Turns texts into vectors that are close where the texts' meanings are. */
export interface Model {
  /** Differs between any two models whose vectors can't be compared. */
  readonly id: string;
  embed(texts: readonly string[]): Promise<ArrayLike<number>[]>;
}
