/// The Lua that makes each call of the store one step for the server.
///
/// A record is a hash with the field `owner`, and a field for each value: its name after `=`.
enum RecordScripts {
  /// A key that holds anything but a record counts as missing. Any other error ends the script.
  private static let ownerOf = """
    local function owner_of(key)
      local owner = redis.pcall('HGET', key, 'owner')
      if type(owner) == 'table' then
        if not string.find(owner.err, 'WRONGTYPE', 1, true) then error(owner) end
        redis.call('DEL', key)
      end
      return type(owner) == 'string' and tonumber(owner) or 0
    end

    """

  /// Key: the record. Argument: the lifetime in milliseconds.
  ///
  /// The time keeps the numbers rising when the server has lost its data. Microseconds fit Lua's
  /// numbers exactly until the year 2255.
  static let claim =
    ownerOf + """
      local time = redis.call('TIME')
      local highest = math.max(owner_of(KEYS[1]), time[1] * 1000000 + time[2])
      local owner = string.format('%.0f', highest + 1)
      redis.call('HSET', KEYS[1], 'owner', owner)
      local fields = redis.call('HGETALL', KEYS[1])
      redis.call('PEXPIRE', KEYS[1], ARGV[1])
      return fields
      """

  /// Key: the record. Arguments: the owner or nothing, the lifetime, `stale` if the record may lack some of the owner's writes, how many fields to remove,
  /// those fields, and then fields and values to set. Returns `refused`, `incomplete` or `written`.
  static let write =
    ownerOf + """
      local key, writer, owner, outcome = KEYS[1], tonumber(ARGV[1]), owner_of(KEYS[1]), 'written'
      if writer and writer < owner then return 'refused' end
      if writer and (writer > owner or ARGV[3] == 'stale') then
        redis.call('DEL', key)
        redis.call('HSET', key, 'owner', ARGV[1])
        outcome = 'incomplete'
      end
      local lastRemoved = 4 + ARGV[4]
      for i = lastRemoved + 1, #ARGV, 2 do redis.call('HSET', key, ARGV[i], ARGV[i + 1]) end
      for i = 5, lastRemoved do redis.call('HDEL', key, ARGV[i]) end
      redis.call('PEXPIRE', key, ARGV[2])
      return outcome
      """
}
