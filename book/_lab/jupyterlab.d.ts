// The parts of JupyterLab that the extension uses.

declare namespace Lab {
  interface Cell {
    model: { type: string; sharedModel: { getSource(): string } };
  }

  interface Document {
    node: HTMLElement;
    isVisible: boolean;
    context?: { path: string };
    revealed: Promise<void>;
    /** Only a notebook has cells. */
    content: { widgets?: Cell[]; scrollToCell(cell: Cell, align: string): Promise<void> };
  }

  interface Execution {
    id: string;
    args: { path?: string; id?: string };
    result: Promise<unknown>;
  }

  interface Application {
    commands: { commandExecuted: { connect(slot: (from: unknown, run: Execution) => void): void } };
    shell: { widgets(area: string): Iterable<Document> };
  }
}

interface Window {
  _JUPYTERLAB?: Record<string, object>;
}
