// The parts of JupyterLab that the extension uses.

declare namespace Lab {
  interface Cell {
    isPlaceholder(): boolean;
    model: { type: string; sharedModel: { getSource(): string } };
  }

  interface Document {
    node: HTMLElement;
    isVisible: boolean;
    context?: { path: string; ready: Promise<void> };
    revealed: Promise<void>;
    /** Only a notebook has cells. */
    content: { widgets?: Cell[]; _updateForDeferMode(cell: Cell, index: number): Promise<void> };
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
