export default function home() {}
