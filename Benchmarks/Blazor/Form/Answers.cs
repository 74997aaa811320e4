using System.ComponentModel.DataAnnotations;

namespace Peer.Form;

/// One section of the form.
public sealed class Answers
{
  [Required, Length(2, 40)] public string Name { get; set; } = "";
  [Required, Length(2, 40)] public string Street { get; set; } = "";
  [Required, Length(2, 40)] public string City { get; set; } = "";
  [Required, Length(2, 40)] public string Region { get; set; } = "";
  [Required, Length(2, 40)] public string Postcode { get; set; } = "";
  [Required, Length(2, 40)] public string Country { get; set; } = "";
  [Required, Length(2, 40)] public string Company { get; set; } = "";
  [Required, Length(2, 40)] public string Department { get; set; } = "";
  [Required, Length(2, 40)] public string Role { get; set; } = "";
  [Required, Length(2, 40)] public string Manager { get; set; } = "";
  [Required, Length(2, 40)] public string Project { get; set; } = "";
  [Required, Length(2, 40)] public string Budget { get; set; } = "";
  [Required, Length(2, 40)] public string Reference { get; set; } = "";
  [Required, Length(2, 40)] public string Contact { get; set; } = "";
  [Required, Length(2, 40)] public string Reason { get; set; } = "";
  [Required, Length(2, 40)] public string Notes { get; set; } = "";
}
