/** Questions that were sent to another thread and await their answers. */
export class Pending<Answer> {
  private readonly waiting = new Map<number, { resolve(answer: Answer): void; reject(error: Error): void }>();
  private lastId = 0;

  ask(send: (id: number) => void): Promise<Answer> {
    return new Promise((resolve, reject) => {
      this.waiting.set(++this.lastId, { resolve, reject });
      send(this.lastId);
    });
  }

  settle(id: number, answer: Answer, error: string | undefined): void {
    if (error === undefined) this.waiting.get(id)?.resolve(answer);
    else this.waiting.get(id)?.reject(new Error(error));
    this.waiting.delete(id);
  }
}
