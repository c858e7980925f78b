-- Set a hyphen that starts a number as a true minus sign.
function Str(word)
  return pandoc.Str((word.text:gsub("^([%(%[]?)%-(%$?%d)", "%1−%2")))
end
