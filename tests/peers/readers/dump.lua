-- Prints what a Lua file returns as JSON. The file can reach no global, so nothing in it but data works.
local function json(value)
  if type(value) == "string" then
    return '"' .. value:gsub('[%c"\\]', function(byte) return ("\\u%04x"):format(byte:byte()) end) .. '"'
  end
  if type(value) ~= "table" then return tostring(value) end
  local parts, is_list = {}, #value > 0 or next(value) == nil
  for key, item in (is_list and ipairs or pairs)(value) do
    parts[#parts + 1] = (is_list and "" or json(key) .. ":") .. json(item)
  end
  return (is_list and "[%s]" or "{%s}"):format(table.concat(parts, ","))
end

print(json(assert(loadfile(arg[1], "t", {}))()))
