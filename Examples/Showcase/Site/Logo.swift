/// A thread in the shape of a W. It is the site's icon too.
let logo = """
  <svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32" fill="none" stroke-width="2.5" \
  stroke-linecap="round" stroke-linejoin="round">
  <rect width="32" height="32" rx="8" fill="#4f46d6"/>
  <path d="M7 10c1 6 2 12 4.5 12s2.5-9 4.5-9 2 9 4.5 9S24 16 25 10" stroke="#fff"/>
  </svg>
  """
