/** @import { Acts } from "../acts.js" */
/** @import { List } from "../live_table.js" */
/** @import { ServerNode } from "../types.js" */
import { capitalised } from "../../src/model/catalog.js";
import { amount, listed, nodeName } from "../wording.js";

/** @typedef {ServerNode & {rooms: number}} CountedNode */

/** @param {ServerNode} node */
function stateText({ reachable, draining, busy }) {
  if (!reachable) return "Does not answer";
  if (draining) return "Draining";
  return busy ? "Busy" : "Takes newcomers";
}

/** @param {CountedNode} node */
function loadText({ reachable, load, rooms, sockets }) {
  if (!reachable) return "Unknown";
  return listed(
    `${Math.round(load * 100)}% load`,
    amount(rooms, "room"),
    amount(sockets, "socket"),
  );
}

/**
 * @param {Acts} acts
 * @returns {List<CountedNode>}
 */
export function nodeList(acts) {
  return {
    id: "nodes",
    title: "Nodes",
    searchHint: "Search by node or address",
    empty: "No node is known.",
    items: ({ nodes, rooms }) =>
      nodes
        .map((node) => ({ ...node, rooms: rooms.filter((room) => room.node === node.id).length }))
        .sort((a, b) => (a.id < b.id ? -1 : 1)),
    key: (node) => node.id,
    columns: [
      { title: "Node", text: (node) => capitalised(nodeName(node)) },
      { title: "State", text: stateText },
      {
        title: "Address",
        className: "wide widest",
        text: ({ url, self }) => (url ? listed(url, self && "this node") : "Not in a cluster"),
      },
      { title: "Load", className: "wide", text: loadText },
    ],
    buttons: [
      {
        name: "Drain",
        label: (node) => (node.draining ? "Undo" : "Drain"),
        isPossible: (node) => node.reachable,
        press: (node) => (node.draining ? acts.undoDrain(node) : acts.drain(node)),
      },
    ],
  };
}
