// What must outlast a reload. A browser that keeps nothing still plays until then.

export const root = new URL(document.baseURI);

/** @param {string} name */
export const meta = (name) => document.querySelector(`meta[name=${name}]`)?.getAttribute("content") ?? "";

class Storage {
  /** @param {"localStorage" | "sessionStorage"} kind */
  constructor(kind) {
    this.kind = kind;
    /** @type {Record<string, string>} */
    this.unkept = {};
  }

  /** @param {string} key */
  get(key) {
    try {
      return this.unkept[key] ?? window[this.kind].getItem(root.pathname + key) ?? "";
    } catch {
      return "";
    }
  }

  /**
   * @param {string} key
   * @param {string} value
   */
  set(key, value) {
    try {
      window[this.kind].setItem(root.pathname + key, value);
    } catch {
      this.unkept[key] = value;
    }
  }
}

export const inBrowser = new Storage("localStorage");
export const inTab = new Storage("sessionStorage");
