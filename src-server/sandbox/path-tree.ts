import { paths } from './path-rules.ts';

interface Node<Value> {
  value?: Value;
  children?: Map<string, Node<Value>>;
}

const namesOf = (path: string) => {
  const { root } = paths.path.parse(path);
  return [root, ...paths.names(path.slice(root.length))];
};

/** Values by path, where moving or dropping a folder takes all below it along in one step. */
export class PathTree<Value> {
  readonly #root: Node<Value> = {};

  get(path: string): Value | undefined {
    return this.#find(namesOf(path))?.value;
  }

  set(path: string, value: Value): void {
    this.#make(namesOf(path)).value = value;
  }

  /** With no destination, it is dropped. */
  move(from: string, to?: string): void {
    const names = namesOf(from);
    const last = names.pop() ?? '';
    const siblings = this.#find(names)?.children;
    const node = siblings?.get(last);
    siblings?.delete(last);
    if (to === undefined) return;
    if (node) Object.assign(this.#make(namesOf(to)), { value: node.value, children: node.children });
    else this.move(to);
  }

  *entries(node = this.#root, path = ''): Generator<[string, Value]> {
    if (node.value !== undefined) yield [path, node.value];
    for (const [name, child] of node.children ?? [])
      yield* this.entries(child, path ? paths.child(path, name) : name);
  }

  #find(names: string[]): Node<Value> | undefined {
    return names.reduce<Node<Value> | undefined>((node, name) => node?.children?.get(name), this.#root);
  }

  #make(names: string[]): Node<Value> {
    return names.reduce((node, name) => {
      const child = node.children?.get(name) ?? {};
      (node.children ??= new Map()).set(name, child);
      return child;
    }, this.#root);
  }
}
