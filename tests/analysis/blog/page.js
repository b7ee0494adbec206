export function load(id) {
  return fetch(`/api/posts/${id}`);
}
